import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { addServer } from "@/lib/server/servers/manage-servers";
import { listServers } from "@/lib/server/servers/read-servers";

export const GET = route(endpoints.listServers, (context, { input }) => listServers(context, input));

export const POST = route(endpoints.addServer, (context, { input }) => addServer(context, input));
