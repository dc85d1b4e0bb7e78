import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { askForReview } from "@/lib/server/shares/reviews";

export const POST = route(endpoints.askForReview, async (context, { input, params }) => {
  await askForReview(context, params.id, input.people);
  return done;
});
