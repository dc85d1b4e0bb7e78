import { endpoints } from "@/lib/contracts/endpoints";
import { createToken, listTokens } from "@/lib/server/accounts/tokens";
import { route } from "@/lib/server/http/route";

export const GET = route(endpoints.listTokens, (context, { input }) => listTokens(context, input));

export const POST = route(endpoints.createToken, (context, { input }) => createToken(context, input));
