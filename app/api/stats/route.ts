import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { readStats } from "@/lib/server/stats/read-stats";

export const GET = route(endpoints.stats, (context, { input }) => readStats(context, input));
