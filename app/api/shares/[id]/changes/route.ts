import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { listSnapshotChanges } from "@/lib/server/shares/read-snapshot";
import { requireShare } from "@/lib/server/shares/share-access";

export const GET = route(endpoints.listShareChanges, async (context, { input, params }) =>
  listSnapshotChanges(context.db, await requireShare(context, params.id), input),
);
