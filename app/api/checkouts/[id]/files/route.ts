import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { findFiles } from "@/lib/server/steering/choices";

export const GET = route(endpoints.checkoutFiles, (context, { input, params }) =>
  findFiles(context, { checkoutId: params.id }, input.q),
);
