import { endpoints } from "@/lib/contracts/endpoints";
import { revokeSavedApproval } from "@/lib/server/grants/manage-grants";
import { done, route } from "@/lib/server/http/route";

export const DELETE = route(endpoints.revokeSavedApproval, async (context, { params }) => {
  await revokeSavedApproval(context, params.id, params.approvalId);
  return done;
});
