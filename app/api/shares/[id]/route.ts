import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { revokeShare } from "@/lib/server/shares/publish";
import { getShare } from "@/lib/server/shares/read-shares";

export const GET = route(endpoints.getShare, (context, { params }) => getShare(context, params.id));

export const DELETE = route(endpoints.revokeShare, async (context, { params }) => {
  await revokeShare(context, params.id);
  return done;
});
