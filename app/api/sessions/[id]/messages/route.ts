import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { listMessages } from "@/lib/server/sessions/read-messages";

export const GET = route(endpoints.listMessages, (context, { params, input }) =>
  listMessages(context, params.id, input),
);
