import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { search } from "@/lib/server/search/search";

export const GET = route(endpoints.search, (context, { input }) => search(context, input));
