import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { testConnection } from "@/lib/server/servers/manage-servers";

export const POST = route(endpoints.testConnection, (context, { input }) => testConnection(context, input));
