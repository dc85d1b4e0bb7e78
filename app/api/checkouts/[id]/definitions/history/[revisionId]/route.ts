import { endpoints } from "@/lib/contracts/endpoints";
import { getRevision } from "@/lib/server/definitions/revisions";
import { route } from "@/lib/server/http/route";

export const GET = route(endpoints.getRevision, (context, { params }) =>
  getRevision(context, params.id, params.revisionId),
);
