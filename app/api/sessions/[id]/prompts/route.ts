import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { promptSession } from "@/lib/server/steering/send-prompt";

export const POST = route(endpoints.promptSession, async (context, { input, params }) => {
  await promptSession(context, params.id, input);
  return done;
});
