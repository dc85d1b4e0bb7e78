import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { listTurns } from "@/lib/server/sessions/read-outline";

export const GET = route(endpoints.listTurns, (context, { input, params }) =>
  listTurns(context, params.id, input),
);
