import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { listPeople } from "@/lib/server/people/people";

export const GET = route(endpoints.listPeople, (context, { input }) => listPeople(context, input));
