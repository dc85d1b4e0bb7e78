import { endpoints } from "@/lib/contracts/endpoints";
import { downloadResponse } from "@/lib/server/http/download-response";
import { route } from "@/lib/server/http/route";
import { exportStats } from "@/lib/server/stats/export-stats";

export const GET = route(endpoints.exportStats, async (context, { input }) =>
  downloadResponse("wheelhouse-stats", input.format, await exportStats(context, input)),
);
