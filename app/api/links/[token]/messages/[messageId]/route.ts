import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { requireLinkedShare } from "@/lib/server/shares/public-links";
import { getSnapshotMessage } from "@/lib/server/shares/read-snapshot";

export const GET = route(endpoints.getLinkedMessage, async (context, { params }) =>
  getSnapshotMessage(context.db, await requireLinkedShare(context, params.token), params.messageId),
);
