import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { forkSession } from "@/lib/server/steering/change-session";

export const POST = route(endpoints.forkSession, (context, { input, params }) =>
  forkSession(context, params.id, input.messageId),
);
