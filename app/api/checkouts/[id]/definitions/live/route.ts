import { endpoints } from "@/lib/contracts/endpoints";
import { readLive } from "@/lib/server/definitions/read-live";
import { route } from "@/lib/server/http/route";

export const GET = route(endpoints.readLive, (context, { input, params }) =>
  readLive(context, params.id, input.path),
);
