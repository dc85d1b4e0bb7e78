import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { giveVerdict } from "@/lib/server/shares/reviews";

export const POST = route(endpoints.giveVerdict, async (context, { input, params }) => {
  await giveVerdict(context, params.id, input);
  return done;
});
