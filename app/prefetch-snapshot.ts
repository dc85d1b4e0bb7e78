import { loadShareParams } from "@/lib/contracts/filters";
import { shareMessagesQuerySchema } from "@/lib/contracts/shares";
import { snapshotSource, transcriptQuery } from "@/lib/queries/transcript";
import type { Db } from "@/lib/server/db/schema";
import type { ShareRow } from "@/lib/server/db/share-schema";
import { listSnapshotMessages } from "@/lib/server/shares/read-snapshot";
import { prefetch, type SearchParams } from "./page-context";

export async function prefetchSnapshot(db: Db, share: ShareRow, path: string, searchParams: SearchParams) {
  const params = await loadShareParams(searchParams);
  const [from, subagent] = [params.at === "end" ? undefined : params.at, params.subagent ?? undefined];
  return prefetch(transcriptQuery(snapshotSource(path, share.revision, subagent), from), () =>
    listSnapshotMessages(db, share, shareMessagesQuerySchema.parse({ from, subagent })),
  );
}
