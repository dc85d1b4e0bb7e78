import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";

export const GET = route(endpoints.me, async ({ actor }) => actor);
