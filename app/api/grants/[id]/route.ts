import { endpoints } from "@/lib/contracts/endpoints";
import { revokeGrant } from "@/lib/server/grants/manage-grants";
import { done, route } from "@/lib/server/http/route";

export const DELETE = route(endpoints.revokeGrant, async (context, { params }) => {
  await revokeGrant(context, params.id);
  return done;
});
