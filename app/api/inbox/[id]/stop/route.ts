import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { stopAsker } from "@/lib/server/inbox/answer-request";

export const POST = route(endpoints.stopAsker, async (context, { params }) => {
  await stopAsker(context, params.id);
  return done;
});
