import type { AuditAction } from "@/lib/contracts/audit-actions";
import { AppError } from "@/lib/contracts/errors";
import { requireScope } from "../access/require-scope";
import { requireAccess } from "../access/server-access";
import { recordAudit } from "../audit/record-audit";
import { write } from "../db/helpers";
import type { SessionRow } from "../db/schema";
import type { Context } from "../runtime";
import { requireSessionToAct } from "../sessions/read-sessions";

export async function requireRootToAct(context: Context, sessionId: string): Promise<SessionRow> {
  requireScope(context.actor, "sessions:steer");
  const session = await requireSessionToAct(context, sessionId);
  if (session.parentId) throw new AppError("invalid", "This is a subagent; use the session that started it.");
  return session;
}

export function requireIdle({ state }: SessionRow): void {
  if (state === "running" || state === "waiting")
    throw new AppError("conflict", "The session is at work; stop it first, or let it finish.");
}

export const recordStep = (
  context: Context,
  action: AuditAction,
  { serverId, opencodeId }: Pick<SessionRow, "serverId" | "opencodeId">,
  detail: Record<string, string | undefined> = {},
) =>
  write(context, (trx) =>
    recordAudit(trx, context.actor, { action, serverId, detail: { session: opencodeId, ...detail } }),
  );

/** A session that this person may steer, and whose server is in reach. */
export async function requireSteered(context: Context, sessionId: string) {
  const session = await requireRootToAct(context, sessionId);
  if (session.goneAt !== null) throw new AppError("conflict", "Its server no longer has this session.");
  const server = await requireAccess(context, session.serverId, "act", "session");
  return { session, steering: context.fleet.steeringOf(server) };
}
