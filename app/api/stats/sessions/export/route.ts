import { endpoints } from "@/lib/contracts/endpoints";
import { downloadResponse } from "@/lib/server/http/download-response";
import { route } from "@/lib/server/http/route";
import { exportCostliest } from "@/lib/server/stats/export-stats";

export const GET = route(endpoints.exportCostliest, async (context, { input }) =>
  downloadResponse("wheelhouse-sessions", input.format, await exportCostliest(context, input)),
);
