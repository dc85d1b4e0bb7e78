import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { exportShare } from "@/lib/server/shares/export-transcript";

export const GET = route(endpoints.exportShare, (context, { input, params }) =>
  exportShare(context, params.id, input.format),
);
