import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { listSessions } from "@/lib/server/sessions/read-sessions";

export const GET = route(endpoints.listSessions, (context, { input }) => listSessions(context, input));
