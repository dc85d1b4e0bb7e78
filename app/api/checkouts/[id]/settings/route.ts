import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { readSettings } from "@/lib/server/setup/settings";

export const GET = route(endpoints.readSettings, (context, { params }) => readSettings(context, params.id));
