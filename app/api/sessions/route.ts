import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { listSessions } from "@/lib/server/sessions/read-sessions";
import { startSession } from "@/lib/server/steering/send-prompt";

export const GET = route(endpoints.listSessions, (context, { input }) => listSessions(context, input));

export const POST = route(endpoints.startSession, (context, { input }) => startSession(context, input));
