import type { Revision, RevisionsQuery } from "@/lib/contracts/definitions/shapes";
import type { Page } from "@/lib/contracts/paging";
import { notFound } from "../access/server-access";
import { isPast, toPage } from "../db/helpers";
import type { Db } from "../db/schema";
import { newId } from "../ids";
import { maskerFor } from "../masking/config-secrets";
import { maskFile } from "../masking/mask-file";
import type { Context } from "../runtime";
import type { ExaminedFile } from "./examine-file";
import { requirePlaceAccess } from "./places";

export interface FileText {
  examined: ExaminedFile;
  bytes: Buffer;
}

const selectLatest = (db: Db, placeId: string, path: string) =>
  db
    .selectFrom("revisions")
    .select(["version", "action", "at"])
    .where((eb) => eb.and({ placeId, path }))
    .orderBy("at", "desc")
    .limit(1);

/** A text that was "found" is kept only if it is not the one that we last wrote. */
export async function keepRevision(
  { vault, actor }: Context,
  trx: Db,
  placeId: string,
  action: Revision["action"],
  { examined, bytes }: FileText,
): Promise<void> {
  const { path, kind, name, version } = examined.listed;
  const latest = await selectLatest(trx, placeId, path).executeTakeFirst();
  if (action === "found" && latest?.version === version && latest.action !== "deleted") return;
  await trx
    .insertInto("revisions")
    .values({
      ...{ id: newId(), placeId, path, kind, name, action, version },
      at: Math.max(Date.now(), (latest?.at ?? 0) + 1),
      authorName: action === "found" ? null : actor.name,
      sealedBytes: vault.seal(bytes.toString("base64")),
    })
    .execute();
}

export async function moveRevisions(trx: Db, placeId: string, path: string, to: string): Promise<void> {
  await trx
    .updateTable("revisions")
    .set({ path: to })
    .where((eb) => eb.and({ placeId, path }))
    .execute();
}

export async function listRevisions(
  context: Context,
  placeId: string,
  { path, limit, cursor }: RevisionsQuery,
): Promise<Page<Revision>> {
  await requirePlaceAccess(context, placeId, "see");
  const rows = await context.db
    .selectFrom("revisions")
    .select(["id", "path", "at", "action", "authorName as author", "version"])
    .where((eb) => eb.and({ placeId, ...(path ? { path } : { action: "deleted" as const }) }))
    .$if(!path, (deletions) =>
      deletions.where(({ not, exists, selectFrom }) =>
        not(
          exists(
            selectFrom("revisions as later")
              .select("later.id")
              .whereRef("later.placeId", "=", "revisions.placeId")
              .whereRef("later.path", "=", "revisions.path")
              .whereRef("later.at", ">", "revisions.at"),
          ),
        ),
      ),
    )
    .where(isPast(cursor, ["at", "id"], "desc"))
    .orderBy("at", "desc")
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
  return toPage(rows, limit, (row) => [row.at, row.id]);
}

/** Unmasked. */
export async function readRevision({ db, vault }: Context, placeId: string, id: string) {
  const row = await db
    .selectFrom("revisions")
    .select(["path", "sealedBytes"])
    .where((eb) => eb.and({ placeId, id }))
    .executeTakeFirst();
  if (!row) throw notFound("revision");
  return { path: row.path, text: Buffer.from(vault.open(row.sealedBytes), "base64").toString() };
}

export async function getRevision(context: Context, placeId: string, id: string): Promise<{ text: string }> {
  await requirePlaceAccess(context, placeId, "see");
  const { path, text } = await readRevision(context, placeId, id);
  return { text: maskFile(maskerFor(context.masker, path), text) };
}
