import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { requireLinkedShare } from "@/lib/server/shares/public-links";
import { listSnapshotMessages } from "@/lib/server/shares/read-snapshot";

export const GET = route(endpoints.listLinkedMessages, async (context, { input, params }) =>
  listSnapshotMessages(context.db, await requireLinkedShare(context, params.token), input),
);
