import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { compactSession } from "@/lib/server/steering/change-session";

export const POST = route(endpoints.compactSession, async (context, { params }) => {
  await compactSession(context, params.id);
  return done;
});
