import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { getRequest } from "@/lib/server/inbox/read-requests";

export const GET = route(endpoints.getRequest, (context, { params }) => getRequest(context, params.id));
