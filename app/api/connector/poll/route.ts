import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { pollLine } from "@/lib/server/machines/serve-lines";

export const POST = route(endpoints.pollLine, (context, { input, request }) =>
  pollLine(context, input.line, request.signal),
);
