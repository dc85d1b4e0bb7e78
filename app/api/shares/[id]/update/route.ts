import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { updateShare } from "@/lib/server/shares/publish";

export const POST = route(endpoints.updateShare, (context, { input, params }) =>
  updateShare(context, params.id, input),
);
