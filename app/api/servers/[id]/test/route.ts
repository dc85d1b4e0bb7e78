import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { testServer } from "@/lib/server/servers/manage-servers";

export const POST = route(endpoints.testServer, (context, { params, input }) =>
  testServer(context, params.id, input),
);
