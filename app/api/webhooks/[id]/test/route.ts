import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { testWebhook } from "@/lib/server/notices/webhooks";

export const POST = route(endpoints.testWebhook, async (context, { params }) => {
  await testWebhook(context, params.id);
  return done;
});
