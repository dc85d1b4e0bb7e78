import { endpoints } from "@/lib/contracts/endpoints";
import { listRevisions } from "@/lib/server/definitions/revisions";
import { route } from "@/lib/server/http/route";

export const GET = route(endpoints.listRevisions, (context, { input, params }) =>
  listRevisions(context, params.id, input),
);
