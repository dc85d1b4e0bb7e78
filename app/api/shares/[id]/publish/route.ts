import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { publishDraft } from "@/lib/server/shares/publish";

export const POST = route(endpoints.publishDraft, (context, { input, params }) =>
  publishDraft(context, params.id, input),
);
