import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";

export const GET = route(endpoints.health, async () => done);
