import { endpoints } from "@/lib/contracts/endpoints";
import {
  deleteDefinition,
  editDefinition,
  saveDefinition,
} from "@/lib/server/definitions/change-definitions";
import { listDefinitions } from "@/lib/server/definitions/read-definitions";
import { done, route } from "@/lib/server/http/route";

export const GET = route(endpoints.listDefinitions, (context, { input, params }) =>
  listDefinitions(context, params.id, input),
);

export const PATCH = route(endpoints.editDefinition, (context, { input, params }) =>
  editDefinition(context, params.id, input),
);

export const PUT = route(endpoints.saveDefinition, (context, { input, params }) =>
  saveDefinition(context, params.id, input),
);

export const DELETE = route(endpoints.deleteDefinition, async (context, { input, params }) => {
  await deleteDefinition(context, params.id, input);
  return done;
});
