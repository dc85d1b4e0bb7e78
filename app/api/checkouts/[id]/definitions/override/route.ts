import { endpoints } from "@/lib/contracts/endpoints";
import { draftOverride } from "@/lib/server/definitions/read-live";
import { route } from "@/lib/server/http/route";

export const GET = route(endpoints.draftOverride, (context, { input, params }) =>
  draftOverride(context, params.id, input),
);
