import { posix } from "node:path";
import pLimit from "p-limit";
import { hasFrontmatter, locate, pathFor } from "@/lib/contracts/definitions/paths";
import { findProblems } from "@/lib/contracts/definitions/problems";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { isAccepted } from "@/lib/contracts/machine-terms";
import type { PresetName } from "@/lib/contracts/presets";
import type { Copies, Copy, Plan } from "@/lib/contracts/setup";
import { visibleServers } from "../access/server-access";
import type { ExaminedFile } from "../definitions/examine-file";
import { openPlace, type Place, requirePlace } from "../definitions/places";
import { readCurrent } from "../definitions/read-definitions";
import { maskerFor } from "../masking/config-secrets";
import type { Context } from "../runtime";
import { carryOutPlan, orSkipped, readExisting, requireEditable, type Step } from "./plans";
import { planPreset } from "./presets";
import { listBelow } from "./read-files";

const placesAtOnce = 4;

const isNamesake = (a: ExaminedFile, b: ExaminedFile) =>
  a.located.kind === b.located.kind && (a.located.name === b.located.name || a.listed.name === b.listed.name);

/** Reads every checkout, so it is done only when someone asks. */
export async function findCopies(context: Context, placeId: string): Promise<Copies> {
  const place = await requirePlace(context, placeId, "see");
  const own = [...(await context.shelves.scan(place)).files.values()].filter(({ located }) =>
    hasFrontmatter(located.kind),
  );
  const servers = await visibleServers(context);
  const checkouts = await context.db.selectFrom("checkouts").selectAll().where("id", "!=", placeId).execute();
  const unread: Copies["unread"] = [];

  const scans = await pLimit(placesAtOnce).map(own.length > 0 ? checkouts : [], async (checkout) => {
    const server = servers.get(checkout.serverId);
    if (server?.removedAt !== null || !isAccepted(server, "everything")) return [];
    try {
      const { files } = await context.shelves.scan(await openPlace(context, server, checkout));
      return [...files.values()].map((file) => ({ placeId: checkout.id, file }));
    } catch (error) {
      if (!isAppError(error)) throw error;
      unread.push({ placeId: checkout.id, reason: error.message });
      return [];
    }
  });
  const elsewhere = scans.flat();
  const items = own.map((file) => ({
    kind: file.located.kind,
    name: file.listed.name,
    path: file.listed.path,
    copies: elsewhere
      .filter((other) => isNamesake(file, other.file))
      .map((other) => ({
        placeId: other.placeId,
        path: other.file.listed.path,
        isSame: other.file.gist === file.gist,
      })),
  }));
  return { items, unread };
}

/** A definition and, of a skill, the text files that lie beside it. */
async function readOriginal(context: Context, place: Place, path: string) {
  const { examined } = await readCurrent(context, place, path);
  if (
    !examined ||
    !hasFrontmatter(examined.located.kind) ||
    examined.located.isParked ||
    examined.located.isMode
  )
    throw new AppError("invalid", "Only an agent, a command or a skill that is in use can be copied.");
  const folder =
    examined.located.kind === "skill" && !examined.located.isFlat ? posix.dirname(path) : undefined;
  const beside = folder ? (await listBelow(place, folder)).filter((each) => each !== path) : [];

  async function read(from: string): Promise<string> {
    const { text = "" } = await readExisting(context, place, from);
    if (maskerFor(context.masker, from).split(text).length === 1) return text;
    throw new AppError("invalid", `${from} holds a secret, which is not copied to other machines.`);
  }
  return {
    examined,
    text: await read(path),
    beside: beside.map((from) => ({ from, below: from.slice(folder?.length), read: () => read(from) })),
  };
}

async function planCopy(
  context: Context,
  target: Place,
  { examined, text, beside }: Awaited<ReturnType<typeof readOriginal>>,
): Promise<Step[]> {
  const { files } = await context.shelves.scan(target);
  const twin = [...files.values()].find((file) => isNamesake(file, examined) && !file.located.isParked);
  const path = twin?.listed.path ?? pathFor(examined.located.kind, examined.located.name, target.isGlobal);
  const file = await readExisting(context, target, path);
  const fault = findProblems(locate(path, target.isGlobal) ?? examined.located, text, target.dialect).find(
    ({ severity }) => severity === "error",
  );
  if (fault) throw new AppError("invalid", fault.message);

  const after = twin?.gist === examined.gist ? (file.text ?? text) : text;
  const steps: Step[] = [
    { placeId: target.id, from: examined.listed.path, notes: [], edit: { file, after } },
  ];
  for (const { from, below, read } of beside) {
    const plan = async (): Promise<Step> => ({
      placeId: target.id,
      from,
      notes: [],
      edit: { after: await read(), file: await readExisting(context, target, posix.dirname(path) + below) },
    });
    steps.push(...(await orSkipped(target.id, from, plan())));
  }
  return steps;
}

export async function copyToMany(
  context: Context,
  placeId: string,
  { what, targets, ...applying }: Copy,
): Promise<Plan> {
  const source = await requirePlace(context, placeId, "see");
  const original = "path" in what ? await readOriginal(context, source, what.path) : undefined;

  async function planFor(targetId: string): Promise<Step | Step[]> {
    const target = await requireEditable(context, targetId);
    return original
      ? planCopy(context, target, original)
      : planPreset(context, target, (what as { preset: PresetName }).preset);
  }
  const steps = await pLimit(placesAtOnce).map(new Set(targets), (id) =>
    orSkipped(id, original?.examined.listed.path ?? null, planFor(id)),
  );
  return carryOutPlan(context, steps.flat(), applying);
}
