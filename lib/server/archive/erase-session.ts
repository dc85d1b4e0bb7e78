import { batches, isAmong } from "../db/helpers";
import type { Db } from "../db/schema";
import { removeDocs } from "../search/store-index";
import { withoutText } from "./store-requests";
import { purgedTitle, updateSessions } from "./store-sessions";

/** Erases the text of a session and its subagents, and leaves a mark that keeps sync from storing it again. */
export async function eraseSession(trx: Db, rootId: string): Promise<void> {
  const members = await trx
    .selectFrom("sessions")
    .select(["id", "searchId"])
    .where("rootId", "=", rootId)
    .execute();
  const ids = members.map(({ id }) => id);
  await removeDocs(
    trx,
    members.map(({ searchId }) => searchId),
  );

  for (const batch of batches(ids)) {
    const inBatch = isAmong("sessionId", batch);
    const messages = await trx.deleteFrom("messages").where(inBatch).returning("searchId").execute();
    await removeDocs(
      trx,
      messages.map(({ searchId }) => searchId),
    );
    await trx.deleteFrom("blocks").where(inBatch).execute();
    await trx.deleteFrom("shares").where(inBatch).where("isDraft", "=", 1).execute();
    // One that is not settled keeps its text until it is.
    const requests = await trx
      .selectFrom("requests")
      .selectAll()
      .where(inBatch)
      .where("final", "=", 1)
      .execute();
    for (const request of requests)
      await trx.updateTable("requests").set(withoutText(request)).where("id", "=", request.id).execute();
  }
  await trx.deleteFrom("prompts").where("sessionId", "=", rootId).execute();
  await trx.deleteFrom("deliveries").where("notice", "like", `%"id":"${rootId}"%`).execute();
  await trx.deleteFrom("grants").where("rootId", "=", rootId).execute();
  await updateSessions(trx, ids, {
    title: purgedTitle,
    searchId: null,
    failure: null,
    retry: null,
    purgedAt: Date.now(),
  });
}
