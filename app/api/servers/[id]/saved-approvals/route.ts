import { endpoints } from "@/lib/contracts/endpoints";
import { listSavedApprovals } from "@/lib/server/grants/manage-grants";
import { route } from "@/lib/server/http/route";

export const GET = route(endpoints.listSavedApprovals, (context, { params, input }) =>
  listSavedApprovals(context, params.id, input),
);
