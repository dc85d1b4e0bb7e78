import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { listInbox } from "@/lib/server/inbox/read-requests";

export const GET = route(endpoints.listInbox, (context, { input }) => listInbox(context, input));
