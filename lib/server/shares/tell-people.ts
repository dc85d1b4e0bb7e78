import type { Topic } from "@/lib/contracts/notice-topics";
import { notFound } from "../access/server-access";
import type { Db } from "../db/schema";
import type { ShareRow } from "../db/share-schema";
import { brief, queueNotice } from "../notices/queue-notice";
import type { Context } from "../runtime";
import { findReadableShare } from "./share-access";

interface Telling {
  topic: Topic;
  /** What the actor did, in words that follow their name. */
  deed: string;
  body?: string;
  people: string[];
}

/** Stores a change together with the notice of it. Nobody is told of their own doing. */
export async function changeAndTell(
  context: Context,
  share: ShareRow,
  change: (trx: Db) => Promise<Telling | undefined>,
): Promise<void> {
  const { actor } = context;
  await queueNotice(context, async (trx) => {
    // It may have been revoked since it was read.
    if (!(await findReadableShare(trx, actor, share.id))) throw notFound("share");
    const telling = await change(trx);
    return (
      telling && {
        topic: telling.topic,
        at: Date.now(),
        title: `${brief(actor.name, 60)} ${telling.deed}: ${brief(share.title, 120)}`,
        body: brief(telling.body ?? "", 400),
        path: `/reviews/${share.id}${telling.body ? "?tab=comments" : ""}`,
        share: { id: share.id, people: [...new Set(telling.people)].filter((id) => id !== actor.id) },
      }
    );
  });
  context.bus.publish({ type: "shares" });
}
