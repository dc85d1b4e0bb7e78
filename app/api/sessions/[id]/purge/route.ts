import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { planPurge, purgeSession } from "@/lib/server/steering/purge";

export const GET = route(endpoints.planPurge, (context, { params }) => planPurge(context, params.id));

export const POST = route(endpoints.purgeSession, async (context, { input, params }) => {
  await purgeSession(context, params.id, input.revokeShares);
  return done;
});
