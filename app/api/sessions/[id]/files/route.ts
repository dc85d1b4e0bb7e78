import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { findFiles } from "@/lib/server/steering/choices";

export const GET = route(endpoints.sessionFiles, (context, { input, params }) =>
  findFiles(context, { sessionId: params.id }, input.q),
);
