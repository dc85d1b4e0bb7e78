import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { exportSession } from "@/lib/server/shares/export-transcript";

export const GET = route(endpoints.exportSession, (context, { input, params }) =>
  exportSession(context, params.id, input.format),
);
