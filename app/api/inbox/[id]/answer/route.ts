import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { decideRequest } from "@/lib/server/inbox/answer-request";

export const POST = route(endpoints.answer, (context, { params, input }) =>
  decideRequest(context, params.id, { decision: "answer", ...input }),
);
