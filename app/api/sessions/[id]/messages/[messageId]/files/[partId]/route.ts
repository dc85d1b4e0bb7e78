import { endpoints } from "@/lib/contracts/endpoints";
import { attachmentResponse } from "@/lib/server/http/attachment-response";
import { route } from "@/lib/server/http/route";
import { getAttachment } from "@/lib/server/sessions/read-messages";

export const GET = route(endpoints.getAttachment, async (context, { params }) =>
  attachmentResponse(await getAttachment(context, params.id, params.messageId, params.partId)),
);
