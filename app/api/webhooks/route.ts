import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { addWebhook, listWebhooks } from "@/lib/server/notices/webhooks";

export const GET = route(endpoints.listWebhooks, (context, { input }) => listWebhooks(context, input));

export const POST = route(endpoints.addWebhook, (context, { input }) => addWebhook(context, input));
