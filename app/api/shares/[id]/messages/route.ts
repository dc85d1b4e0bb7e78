import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { listSnapshotMessages } from "@/lib/server/shares/read-snapshot";
import { requireShare } from "@/lib/server/shares/share-access";

export const GET = route(endpoints.listShareMessages, async (context, { input, params }) =>
  listSnapshotMessages(context.db, await requireShare(context, params.id), input),
);
