import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { countInbox } from "@/lib/server/inbox/read-requests";

export const GET = route(endpoints.countInbox, countInbox);
