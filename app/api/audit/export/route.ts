import { endpoints } from "@/lib/contracts/endpoints";
import { exportAudit } from "@/lib/server/audit/export-audit";
import { downloadResponse } from "@/lib/server/http/download-response";
import { route } from "@/lib/server/http/route";

export const GET = route(endpoints.exportAudit, async (context, { input }) =>
  downloadResponse("wheelhouse-audit", input.format, exportAudit(context, input)),
);
