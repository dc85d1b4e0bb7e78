import { endpoints } from "@/lib/contracts/endpoints";
import { revokeToken } from "@/lib/server/accounts/tokens";
import { done, route } from "@/lib/server/http/route";

export const DELETE = route(endpoints.revokeToken, async (context, { params }) => {
  await revokeToken(context, params.id);
  return done;
});
