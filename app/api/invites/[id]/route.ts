import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { withdrawInvite } from "@/lib/server/people/invites";

export const DELETE = route(endpoints.withdrawInvite, async (context, { params }) => {
  await withdrawInvite(context, params.id);
  return done;
});
