import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { listPrices, setPrice } from "@/lib/server/stats/prices";

export const GET = route(endpoints.listPrices, (context, { input }) => listPrices(context, input));

export const PUT = route(endpoints.setPrice, async (context, { input }) => {
  await setPrice(context, input);
  return done;
});
