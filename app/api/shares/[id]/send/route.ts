import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { sendFeedback } from "@/lib/server/shares/comments";

export const POST = route(endpoints.sendFeedback, async (context, { input, params }) => {
  await sendFeedback(context, params.id, input);
  return done;
});
