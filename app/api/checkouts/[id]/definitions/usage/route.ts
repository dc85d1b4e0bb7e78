import { endpoints } from "@/lib/contracts/endpoints";
import { listDefinitionUsage } from "@/lib/server/definitions/read-usage";
import { route } from "@/lib/server/http/route";

export const GET = route(endpoints.listDefinitionUsage, (context, { params }) =>
  listDefinitionUsage(context, params.id),
);
