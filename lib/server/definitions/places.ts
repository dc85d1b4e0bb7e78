import { globalPlaceId, isGlobalPlace } from "@/lib/contracts/definitions/paths";
import type { PlaceInfo } from "@/lib/contracts/definitions/shapes";
import type { Dialect } from "@/lib/contracts/dialect";
import { hasScope } from "@/lib/contracts/roles";
import { decideAccess, notFound, requireAccess } from "../access/server-access";
import type { ServerRow } from "../db/schema";
import type { Files, Workspace } from "../opencode/workspace";
import type { Context, Runtime } from "../runtime";

/** Where definitions live: a checkout, or a server's global directory. */
export interface Place {
  id: string;
  server: ServerRow;
  /** Undefined for the global directory. */
  projectId: string | undefined;
  isGlobal: boolean;
  directory: string;
  dialect: Dialect;
  workspace: Workspace;
  files: Files;
}

export async function openPlace(
  { fleet }: Runtime,
  server: ServerRow,
  checkout?: { id: string; projectId: string; directory: string },
): Promise<Place> {
  const workspace = fleet.workspaceOf(server);
  const directory = checkout?.directory ?? (await workspace.findGlobalDirectory());
  return {
    id: checkout?.id ?? globalPlaceId(server.id),
    server,
    projectId: checkout?.projectId,
    isGlobal: !checkout,
    directory,
    dialect: workspace.dialect,
    workspace,
    files: workspace.filesIn(directory),
  };
}

/** Reads only our own records, so it works while the server is away. */
export async function requirePlaceAccess(context: Context, id: string, right: "see" | "act") {
  const checkout = isGlobalPlace(id) ? undefined : await findCheckout(context, id);
  const server = await requireAccess(
    context,
    checkout?.serverId ?? id.slice(globalPlaceId("").length),
    right,
    "checkout",
  );
  if (server.removedAt !== null) throw notFound("checkout");
  return { server, checkout };
}

export async function findCheckout({ db }: Runtime, id: string) {
  const checkout = await db.selectFrom("checkouts").selectAll().where("id", "=", id).executeTakeFirst();
  if (!checkout) throw notFound("checkout");
  return checkout;
}

export async function requirePlace(context: Context, id: string, right: "see" | "act"): Promise<Place> {
  const { server, checkout } = await requirePlaceAccess(context, id, right);
  return openPlace(context, server, checkout);
}

export function presentPlace(
  { actor }: Context,
  { server, directory, dialect }: Place,
  limits: Pick<PlaceInfo, "cannotSave" | "cannotRemove">,
): PlaceInfo {
  const mayEdit = decideAccess(actor, server).act && hasScope(actor, "definitions:edit");
  const refusal = mayEdit ? null : `You may read these, but not act on ${server.name}.`;
  return {
    serverId: server.id,
    directory,
    dialect,
    mayAct: mayEdit,
    cannotSave: refusal ?? limits.cannotSave,
    cannotRemove: refusal ?? limits.cannotRemove,
  };
}
