import { endpoints } from "@/lib/contracts/endpoints";
import { openDefinition } from "@/lib/server/definitions/read-definitions";
import { route } from "@/lib/server/http/route";

export const GET = route(endpoints.openDefinition, (context, { input, params }) =>
  openDefinition(context, params.id, input.path),
);
