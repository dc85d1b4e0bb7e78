import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { readRetention, setRetention } from "@/lib/server/retention/retention";

export const GET = route(endpoints.getRetention, (context, { input }) => readRetention(context, input.days));

export const PUT = route(endpoints.setRetention, async (context, { input }) => {
  await setRetention(context, input.days);
  return done;
});
