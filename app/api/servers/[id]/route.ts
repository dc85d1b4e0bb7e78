import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { editServer, removeServer } from "@/lib/server/servers/manage-servers";
import { getServer } from "@/lib/server/servers/read-servers";

export const GET = route(endpoints.getServer, (context, { params }) => getServer(context, params.id));

export const PATCH = route(endpoints.editServer, (context, { params, input }) =>
  editServer(context, params.id, input),
);

export const DELETE = route(endpoints.removeServer, async (context, { params }) => {
  await removeServer(context, params.id);
  return done;
});
