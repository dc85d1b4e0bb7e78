import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { signOutEverywhere } from "@/lib/server/people/people";

export const POST = route(endpoints.signOutPerson, async (context, { params }) => {
  await signOutEverywhere(context, params.id);
  return done;
});
