import { dayMs } from "@/lib/contracts/days";
import { requireScope } from "../access/require-scope";
import { eraseSession } from "../archive/erase-session";
import { recordAudit } from "../audit/record-audit";
import { write } from "../db/helpers";
import type { Db } from "../db/schema";
import { readSetting, storeSetting } from "../db/settings";
import { onEvents } from "../live/on-events";
import type { Context, Runtime } from "../runtime";

const readDays = async (db: Db) => Number(await readSetting(db, "retentionDays")) || null;

const selectDue = (db: Db, days: number) =>
  db
    .selectFrom("sessions")
    .where("parentId", "is", null)
    .where("purgedAt", "is", null)
    .where("updatedAt", "<", Date.now() - days * dayMs)
    .where("state", "not in", ["running", "waiting"]);

/** `due` counts the sessions that keeping them for `days` would erase now. */
export async function readRetention({ db, actor }: Context, days?: number) {
  requireScope(actor, "retention:read");
  const counted =
    days && (await selectDue(db, days).select(db.fn.countAll<number>().as("due")).executeTakeFirst());
  return { days: await readDays(db), due: counted ? counted.due : 0 };
}

export async function setRetention(context: Context, days: number | null): Promise<void> {
  requireScope(context.actor, "retention:manage");
  await write(context, async (trx) => {
    await storeSetting(trx, "retentionDays", `${days ?? ""}`);
    await recordAudit(trx, context.actor, {
      action: "settings.retention",
      detail: { days: `${days ?? "for ever"}` },
    });
  });
  context.bus.publish({ type: "access" });
}

/** A session at a time, and by the setting as it is then, so that turning it off stops the erasing. */
async function eraseNext(trx: Db): Promise<boolean> {
  const days = await readDays(trx);
  const due =
    days && (await selectDue(trx, days).select("id").orderBy("updatedAt").limit(1).executeTakeFirst());
  if (due) await eraseSession(trx, due.id);
  return Boolean(due);
}

async function applyRetention(runtime: Runtime): Promise<void> {
  let erased = 0;
  while (!runtime.closing.aborted && (await readDays(runtime.db)) && (await write(runtime, eraseNext))) {
    erased++;
    await new Promise(setImmediate);
  }
  if (erased === 0) return;
  runtime.log.info({ sessions: erased }, "Erased old transcripts");
  runtime.bus.publish({ type: "access" });
}

/** Also when a server has been synced, since it may have brought old sessions. Returns `stop`. */
export const watchRetention = (runtime: Runtime) =>
  onEvents(runtime, {
    topics: ["access", "servers"],
    atMostEveryMs: 3000,
    atLeastEveryMs: dayMs / 24,
    run: applyRetention,
  });
