import { endpoints } from "@/lib/contracts/endpoints";
import { exportHistory } from "@/lib/server/history/export-history";
import { downloadResponse } from "@/lib/server/http/download-response";
import { route } from "@/lib/server/http/route";

export const GET = route(endpoints.exportHistory, async (context, { input }) =>
  downloadResponse("wheelhouse-requests", input.format, exportHistory(context, input)),
);
