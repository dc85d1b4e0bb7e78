import { endpoints } from "@/lib/contracts/endpoints";
import { describeApi } from "@/lib/server/http/openapi";
import { json, route } from "@/lib/server/http/route";

export const GET = route(endpoints.openApi, async ({ settings }) => json(describeApi(settings.url)));
