import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { readProgress } from "@/lib/server/sessions/read-outline";

export const GET = route(endpoints.readProgress, (context, { params }) => readProgress(context, params.id));
