import { endpoints } from "@/lib/contracts/endpoints";
import { listAudit } from "@/lib/server/audit/read-audit";
import { route } from "@/lib/server/http/route";

export const GET = route(endpoints.listAudit, (context, { input }) => listAudit(context, input));
