import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { listCostliest } from "@/lib/server/stats/read-costliest";

export const GET = route(endpoints.listCostliest, (context, { input }) => listCostliest(context, input));
