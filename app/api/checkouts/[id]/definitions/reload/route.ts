import { endpoints } from "@/lib/contracts/endpoints";
import { planReload, reloadNow } from "@/lib/server/definitions/reloads";
import { done, route } from "@/lib/server/http/route";

export const GET = route(endpoints.planReload, (context, { params }) => planReload(context, params.id));

export const POST = route(endpoints.reload, async (context, { input, params }) => {
  await reloadNow(context, params.id, input.stop);
  return done;
});
