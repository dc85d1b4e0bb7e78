import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { shareServer } from "@/lib/server/servers/share-server";

export const PUT = route(endpoints.shareServer, (context, { params, input }) =>
  shareServer(context, params.id, input),
);
