import { endpoints } from "@/lib/contracts/endpoints";
import { listHistory } from "@/lib/server/history/read-history";
import { route } from "@/lib/server/http/route";

export const GET = route(endpoints.listHistory, (context, { input }) => listHistory(context, input));
