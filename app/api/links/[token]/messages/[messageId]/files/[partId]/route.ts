import { endpoints } from "@/lib/contracts/endpoints";
import { attachmentResponse } from "@/lib/server/http/attachment-response";
import { route } from "@/lib/server/http/route";
import { requireLinkedShare } from "@/lib/server/shares/public-links";
import { getSnapshotAttachment } from "@/lib/server/shares/read-snapshot";

export const GET = route(endpoints.getLinkedAttachment, async (context, { params }) =>
  attachmentResponse(
    await getSnapshotAttachment(context.db, await requireLinkedShare(context, params.token), params),
  ),
);
