import { endpoints } from "@/lib/contracts/endpoints";
import { attachmentResponse } from "@/lib/server/http/attachment-response";
import { route } from "@/lib/server/http/route";
import { getSnapshotAttachment } from "@/lib/server/shares/read-snapshot";
import { requireShare } from "@/lib/server/shares/share-access";

export const GET = route(endpoints.getShareAttachment, async (context, { params }) =>
  attachmentResponse(await getSnapshotAttachment(context.db, await requireShare(context, params.id), params)),
);
