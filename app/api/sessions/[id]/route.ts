import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { getSession } from "@/lib/server/sessions/read-sessions";

export const GET = route(endpoints.getSession, (context, { params }) => getSession(context, params.id));
