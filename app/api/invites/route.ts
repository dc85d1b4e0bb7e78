import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { invite, listInvites } from "@/lib/server/people/invites";

export const GET = route(endpoints.listInvites, (context, { input }) => listInvites(context, input));

export const POST = route(endpoints.invite, (context, { input }) => invite(context, input));
