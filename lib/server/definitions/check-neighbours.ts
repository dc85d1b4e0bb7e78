import type { Settings } from "@/lib/contracts/definitions/reading";
import { AppError } from "@/lib/contracts/errors";
import { builtInAgents } from "../opencode/workspace";
import type { Context } from "../runtime";
import type { ExaminedFile } from "./examine-file";
import type { Place } from "./places";
import { keyOf, surveyPlace } from "./survey";

const canBeDefault = (agent: Settings | undefined) =>
  agent !== undefined && !agent.disabled && !agent.hidden && agent.mode !== "subagent";

/** Refuses a change that is sound in its own file but harms by way of another. Only such changes read the others. */
export async function checkNeighbours(
  context: Context,
  place: Place,
  before: ExaminedFile | undefined,
  after: ExaminedFile | undefined,
): Promise<void> {
  const [old, next] = [before?.settings, after?.settings];
  const leavesPath = before && before.listed.path !== after?.listed.path;
  const takesName = after && next && next.name !== old?.name;
  const losesDefault =
    before?.located.kind === "agent" &&
    canBeDefault(old) &&
    !(canBeDefault(next) && next?.name === old?.name);
  if (!leavesPath && !takesName && !losesDefault) return;
  const { own, layers, configs } = await surveyPlace(context, place, "global if known");
  const refuse = (reason: string) => new AppError("invalid", `${reason}, so nothing was changed.`);
  const othersNamed = (file: ExaminedFile) =>
    (layers.get(keyOf(file.located.kind, file.listed.name)) ?? []).filter(
      ({ placeId, path }) => placeId !== place.id || path !== before?.listed.path,
    );

  const referrer =
    leavesPath && own.configs.find(({ fileReferences }) => fileReferences.includes(before.listed.path));
  if (referrer) throw refuse(`${referrer.path} refers to this file`);

  // 1.x would take one of the two whole, and lose the other's rules.
  const rival =
    takesName && othersNamed(after).find(({ placeId, isConfig }) => placeId === place.id && !isConfig);
  if (rival) throw refuse(`${rival.path} has that name already`);

  const naming = configs.findLast(({ defaultAgent }) => defaultAgent);
  if (!losesDefault || naming?.defaultAgent !== before.listed.name) return;
  const isDefinedBelow = builtInAgents.includes(before.listed.name) || othersNamed(before).length > 0;
  if (next?.name === old?.name || !isDefinedBelow)
    throw refuse(`This is the default agent in ${naming.path}, and no prompt would work without it`);
}
