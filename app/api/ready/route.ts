import { endpoints } from "@/lib/contracts/endpoints";
import { checkReady } from "@/lib/server/http/metrics";
import { done, route } from "@/lib/server/http/route";

export const GET = route(endpoints.ready, (runtime) => checkReady(runtime).then(() => done));
