import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { requireLinkedShare } from "@/lib/server/shares/public-links";
import { listSnapshotChanges } from "@/lib/server/shares/read-snapshot";

export const GET = route(endpoints.listLinkedChanges, async (context, { input, params }) =>
  listSnapshotChanges(context.db, await requireLinkedShare(context, params.token), input),
);
