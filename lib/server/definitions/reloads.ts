import { posix } from "node:path";
import type { ReloadPlan } from "@/lib/contracts/definitions/shapes";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { plural } from "@/lib/contracts/format";
import { isSameRule } from "@/lib/contracts/rules";
import { requireScope } from "../access/require-scope";
import { type Author, recordAudit } from "../audit/record-audit";
import { fromInsert, write } from "../db/helpers";
import type { Db } from "../db/schema";
import { sessionIdOf } from "../ids";
import { directoryKey, isWithin, withSlashes } from "../paths";
import type { Context, Runtime } from "../runtime";
import { findCommonRules } from "./compare-live";
import { openPlace, type Place, requirePlace } from "./places";
import { askServer } from "./read-live";
import { scanPlace } from "./scan-place";
import { type Hazard, hazardsOf, type Survey, surveyPlace, toBlocker } from "./survey";

// opencode 1 reads definitions once per directory. A reload stops whatever runs there.

export async function queueReload(
  trx: Db,
  author: Author,
  { id: placeId, server, workspace }: Place,
): Promise<void> {
  if (!workspace.reloading) return;
  const now = Date.now();
  await trx
    .insertInto("reloads")
    .values({
      placeId,
      serverId: server.id,
      since: now,
      changedAt: now,
      authorId: author.id,
      authorName: author.name,
      held: null,
    })
    .onConflict((conflict) =>
      conflict.column("placeId").doUpdateSet(fromInsert(["changedAt", "authorId", "authorName", "held"])),
    )
    .execute();
}

const selectSessions = (db: Db, { server, projectId }: Place) =>
  db
    .selectFrom("sessions")
    .where((eb) => eb.and({ serverId: server.id, projectId }))
    .where("goneAt", "is", null);

const liesIn =
  ({ isGlobal, directory }: Place) =>
  (session: { directory: string }) =>
    isGlobal || isWithin(directoryKey(directory), directoryKey(session.directory));

/** As far as our records know. */
export async function listAtWork(db: Db, place: Place) {
  const active = await selectSessions(db, place)
    .select(["id", "title", "state", "directory"])
    .where("active", "=", 1)
    .execute();
  return active.filter(liesIn(place));
}

/** A session in a subdirectory has an instance of its own, which also reads the `.opencode` folders on the way up. */
async function inspectCheckout(
  runtime: Runtime,
  place: Place,
): Promise<{ directories: string[]; hazards: Hazard[] }> {
  const sessions = await selectSessions(runtime.db, place).select("directory").distinct().execute();
  const below = (directory: string) => withSlashes(directory).slice(withSlashes(place.directory).length + 1);
  const directories = [place.directory];
  const folders = new Set<string>();
  for (const { directory } of sessions.filter(liesIn(place))) {
    if (!below(directory) || !(await place.files.find(below(directory))).exists) continue;
    directories.push(directory);
    for (let folder = below(directory); folder !== "."; folder = posix.dirname(folder)) folders.add(folder);
  }
  const hazards = [];
  for (const folder of folders) {
    const scan = await scanPlace(runtime.masker, {
      ...place,
      files: place.workspace.filesIn(`${place.directory}/${folder}`),
    });
    hazards.push(...hazardsOf(place.id, scan, `${folder}/`));
  }
  return { directories, hazards };
}

/** Reloading the global directory reloads every checkout. */
async function inspectServer(runtime: Runtime, { server }: Place) {
  const hazards = [];
  for (const checkout of await runtime.db
    .selectFrom("checkouts")
    .selectAll()
    .where("serverId", "=", server.id)
    .execute()) {
    const place = await openPlace(runtime, server, checkout);
    // A directory that is gone cannot be loaded either.
    const scan = await runtime.shelves.scan(place).catch((error) => {
      if (!isAppError(error, "not_found", "refused")) throw error;
    });
    if (scan) hazards.push(...hazardsOf(place.id, scan), ...(await inspectCheckout(runtime, place)).hazards);
  }
  // Where a turn may have begun that we have not heard of yet. Asking anywhere else would load that directory.
  const recent = await runtime.db
    .selectFrom("sessions")
    .select("directory")
    .distinct()
    .where("serverId", "=", server.id)
    .where("updatedAt", ">", Date.now() - 60_000)
    .execute();
  return { directories: recent.map(({ directory }) => directory), hazards };
}

async function findUnchecked(place: Place, survey: Survey): Promise<string[]> {
  // A server that fails in another way than by a broken config may well be cured by the reload.
  const catalogue = await askServer(place, survey).catch((error) =>
    isAppError(error, "refused") ? undefined : Promise.reject(error),
  );
  if (!catalogue) return [];
  const commonRules = findCommonRules(catalogue);
  return catalogue.definitions
    .filter((each) => survey.originOf(each)?.origin === "elsewhere")
    .filter(({ rules }) =>
      rules.some((rule) => rule.effect === "deny" && !commonRules.some((each) => isSameRule(rule, each))),
    )
    .map(({ name }) => name);
}

export async function makePlan(
  runtime: Runtime,
  place: Place,
): Promise<ReloadPlan & { directories: string[] }> {
  const { reloading } = place.workspace;
  if (!reloading) throw new AppError("invalid", "opencode 2 loads saved files by itself.");
  const survey = await surveyPlace(runtime, place);
  const { directories, hazards } = await (place.isGlobal ? inspectServer : inspectCheckout)(runtime, place);
  const blockers = [...survey.hazards, ...hazards].map((hazard) => toBlocker(runtime, hazard));
  const unchecked = blockers.length > 0 ? [] : await findUnchecked(place, survey);

  // Last, so that as little time as possible passes before the reload.
  const reported = blockers.length > 0 ? [] : await Promise.all(directories.map(reloading.listAtWork));
  const atWork = (await listAtWork(runtime.db, place)).map(({ id, title, state }) => ({
    id,
    title,
    waiting: state === "waiting",
  }));
  const newcomers = reported
    .flat()
    .map((id) => sessionIdOf(place.server.id, id))
    .filter((id) => !atWork.some((session) => session.id === id));
  return {
    blockers,
    unchecked,
    directories,
    atWork: [
      ...atWork,
      ...newcomers.map((id) => ({ id, title: "A session that has just begun", waiting: false })),
    ],
  };
}

export const describeBlocker = ({ path, line, message }: ReloadPlan["blockers"][number]) =>
  `${path}, line ${line}: ${message}`;

export async function carryOutReload(
  runtime: Runtime,
  author: Author,
  place: Place,
  directories: string[],
  stopped = 0,
): Promise<void> {
  const serverId = place.server.id;
  const detail = {
    directory: place.directory,
    stopped: stopped > 0 ? plural(stopped, "session") : undefined,
  };
  for (const directory of place.isGlobal ? [undefined] : directories)
    await place.workspace.reloading?.reload(directory);
  await write(runtime, async (trx) => {
    await recordAudit(trx, author, { action: "server.reload", serverId, detail });
    await trx
      .deleteFrom("reloads")
      .where((eb) => eb.and(place.isGlobal ? { serverId } : { placeId: place.id }))
      .execute();
  });
  runtime.bus.publish({ type: "definitions", serverId });
}

export async function planReload(context: Context, placeId: string): Promise<ReloadPlan> {
  const { directories: _, ...plan } = await makePlan(context, await requirePlace(context, placeId, "see"));
  return plan;
}

/** Stops only sessions that the caller has named, and so has seen. */
export async function reloadNow(context: Context, placeId: string, stop: string[]): Promise<void> {
  requireScope(context.actor, "definitions:edit");
  const place = await requirePlace(context, placeId, "act");
  await context.cluster.inTurn(place.server.id, async () => {
    const { blockers, atWork, directories } = await makePlan(context, place);
    if (blockers[0]) throw new AppError("invalid", `Nothing was reloaded. ${describeBlocker(blockers[0])}`);
    const unnamed = atWork.filter(({ id }) => !stop.includes(id));
    if (unnamed.length > 0)
      throw new AppError("conflict", `Nothing was reloaded, as that would also stop “${unnamed[0]?.title}”.`);
    await carryOutReload(context, context.actor, place, directories, atWork.length);
  });
}
