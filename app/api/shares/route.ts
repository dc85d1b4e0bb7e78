import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { createShare } from "@/lib/server/shares/publish";
import { listShares } from "@/lib/server/shares/read-shares";

export const GET = route(endpoints.listShares, (context, { input }) => listShares(context, input));

export const POST = route(endpoints.createShare, (context, { input }) => createShare(context, input));
