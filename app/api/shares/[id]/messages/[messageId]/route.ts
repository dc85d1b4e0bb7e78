import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { getSnapshotMessage } from "@/lib/server/shares/read-snapshot";
import { requireShare } from "@/lib/server/shares/share-access";

export const GET = route(endpoints.getShareMessage, async (context, { params }) =>
  getSnapshotMessage(context.db, await requireShare(context, params.id), params.messageId),
);
