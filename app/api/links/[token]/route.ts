import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { snapshotOf } from "@/lib/server/shares/copy-transcript";
import { requireLinkedShare } from "@/lib/server/shares/public-links";

export const GET = route(endpoints.getLinked, async (context, { params }) =>
  snapshotOf(await requireLinkedShare(context, params.token)),
);
