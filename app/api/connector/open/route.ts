import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { openLine } from "@/lib/server/machines/serve-lines";

export const POST = route(endpoints.openLine, (context, { input }) => openLine(context, input));
