import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { createPublicLink, removePublicLink } from "@/lib/server/shares/public-links";

export const PUT = route(endpoints.createPublicLink, (context, { input, params }) =>
  createPublicLink(context, params.id, input.days),
);

export const DELETE = route(endpoints.removePublicLink, async (context, { params }) => {
  await removePublicLink(context, params.id);
  return done;
});
