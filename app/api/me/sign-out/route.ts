import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { signOutEverywhere } from "@/lib/server/people/people";

export const POST = route(endpoints.signOutEverywhere, async (context) => {
  await signOutEverywhere(context, context.actor.id);
  return done;
});
