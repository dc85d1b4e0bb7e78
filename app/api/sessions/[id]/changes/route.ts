import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { listChanges } from "@/lib/server/sessions/read-outline";

export const GET = route(endpoints.listSessionChanges, (context, { input, params }) =>
  listChanges(context, params.id, input),
);
