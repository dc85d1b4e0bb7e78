import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { readConfigSchema } from "@/lib/server/setup/settings";

export const GET = route(endpoints.readConfigSchema, (context, { params }) =>
  readConfigSchema(context, params.id),
);
