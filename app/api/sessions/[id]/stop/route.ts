import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { stopSession } from "@/lib/server/steering/change-session";

export const POST = route(endpoints.stopSession, async (context, { params }) => {
  await stopSession(context, params.id);
  return done;
});
