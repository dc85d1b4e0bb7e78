import { endpoints } from "@/lib/contracts/endpoints";
import { summariseHistory } from "@/lib/server/history/summarise-history";
import { route } from "@/lib/server/http/route";

export const GET = route(endpoints.summariseHistory, (context, { input }) =>
  summariseHistory(context, input),
);
