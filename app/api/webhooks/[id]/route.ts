import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { removeWebhook } from "@/lib/server/notices/webhooks";

export const DELETE = route(endpoints.removeWebhook, async (context, { params }) => {
  await removeWebhook(context, params.id);
  return done;
});
