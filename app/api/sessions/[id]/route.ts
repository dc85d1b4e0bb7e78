import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { getSession } from "@/lib/server/sessions/read-sessions";
import { deleteSession, editSession } from "@/lib/server/steering/change-session";

export const GET = route(endpoints.getSession, (context, { params }) => getSession(context, params.id));

export const PATCH = route(endpoints.editSession, (context, { input, params }) =>
  editSession(context, params.id, input),
);

export const DELETE = route(endpoints.deleteSession, async (context, { params }) => {
  await deleteSession(context, params.id);
  return done;
});
