import type { AuditAction } from "@/lib/contracts/audit-actions";
import { isAppError } from "@/lib/contracts/errors";
import type { Decision } from "@/lib/contracts/requests";
import type { Actor } from "@/lib/contracts/roles";
import { recordAudit } from "../audit/record-audit";
import { write } from "../db/helpers";
import { attendToRequests } from "./attend";
import { decide } from "./decide";
import type { Link } from "./link";

/** Something a person asked for, already authorised. Plain JSON, so that it can travel to the server's watcher. */
export type Action = { actor: Actor } & (
  | { type: "decide"; requestId: string; decision: Decision }
  | { type: "stop"; opencodeId: string }
  | { type: "revoke-saved-approval"; approvalId: string }
);

/** Runs in the server's lane, between events, so that of two answers to one request exactly one is sent. */
export async function carryOut(link: Link, action: Action): Promise<void> {
  const record = (name: AuditAction, detail: Record<string, string>) =>
    write(link, (trx) => recordAudit(trx, action.actor, { action: name, serverId: link.serverId, detail }));

  switch (action.type) {
    case "decide":
      await decide(link, { ...action, author: action.actor }).finally(() => link.announce("requests"));
      if (action.decision.decision !== "always") return;
      // This answer stands whatever becomes of the others, which the next round tries again.
      return attendToRequests(link).catch((error) => {
        if (!isAppError(error)) throw error;
      });
    case "stop":
      await record("session.stop", { session: action.opencodeId });
      return link.adapter.stop(action.opencodeId);
    case "revoke-saved-approval":
      await record("saved-approval.revoke", { approval: action.approvalId });
      return link.adapter.revokeSavedApproval(action.approvalId);
  }
}
