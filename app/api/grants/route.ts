import { endpoints } from "@/lib/contracts/endpoints";
import { listGrants } from "@/lib/server/grants/manage-grants";
import { route } from "@/lib/server/http/route";

export const GET = route(endpoints.listGrants, (context, { input }) => listGrants(context, input));
