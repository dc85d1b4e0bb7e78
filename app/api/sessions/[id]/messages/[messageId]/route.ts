import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { getMessage } from "@/lib/server/sessions/read-messages";

export const GET = route(endpoints.getMessage, (context, { params }) =>
  getMessage(context, params.id, params.messageId),
);
