import { endpoints } from "@/lib/contracts/endpoints";
import { moveDefinition } from "@/lib/server/definitions/change-definitions";
import { route } from "@/lib/server/http/route";

export const POST = route(endpoints.moveDefinition, (context, { input, params }) =>
  moveDefinition(context, params.id, input),
);
