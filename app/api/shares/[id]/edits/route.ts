import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { editDraft } from "@/lib/server/shares/drafts";

export const PUT = route(endpoints.editDraft, async (context, { input, params }) => {
  await editDraft(context, params.id, input);
  return done;
});
