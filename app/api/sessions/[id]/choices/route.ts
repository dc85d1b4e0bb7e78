import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { readChoices } from "@/lib/server/steering/choices";

export const GET = route(endpoints.sessionChoices, (context, { params }) =>
  readChoices(context, { sessionId: params.id }),
);
