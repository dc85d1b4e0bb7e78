import type { EndCause } from "./request-endings";
import type { InboxRequest, RequestContent } from "./requests";

export const wishes = new Map([
  ["bash", "Run a command"],
  ["edit", "Change a file"],
  ["read", "Read a file"],
  ["webfetch", "Fetch a page"],
  ["grep", "Search in files"],
  ["glob", "Find files"],
  ["task", "Start a subagent"],
  ["external_directory", "Work outside the project"],
  ["doom_loop", "Repeat the same call"],
  ["question", "Answer a question"],
]);

export const wishOf = (action: string) => wishes.get(action) ?? `Use ${action}`;

export function headlineOf({ kind, action }: Pick<RequestContent, "kind" | "action">): string {
  return kind === "unreadable" ? "Waiting on a request that cannot be read" : wishOf(action);
}

const causes: Record<EndCause, string> = {
  aborted: "its session was stopped",
  deleted: "its session was deleted",
  restarted: "opencode restarted or reloaded",
  "server-removed": "its server was removed",
};

const elsewhere = { once: "allowed", always: "allowed always", reject: "rejected", answer: undefined };

export function outcomeOf(
  request: Pick<InboxRequest, "status" | "decision" | "decidedBy" | "byGrant" | "cause">,
): string {
  const { status, decision, decidedBy, byGrant, cause } = request;
  const by = byGrant ? `a grant of ${decidedBy}` : decidedBy;
  const allowed = byGrant ? "Allowed" : decision === "always" ? "Allowed always" : "Allowed once";
  const headline = {
    pending: "Checking…",
    sending: `Sent by ${by}; waiting for opencode to confirm`,
    allowed: `${allowed} by ${by}`,
    rejected: `Rejected by ${by}`,
    answered: `Answered by ${by}`,
    "answered-elsewhere": "Answered elsewhere",
    "rejected-with-another": `Rejected along with another, by ${by}`,
    "no-longer-pending": "No longer pending",
    "outcome-unknown": `Sent by ${by}, outcome unknown`,
  }[status];
  const detail = status === "answered-elsewhere" ? decision && elsewhere[decision] : cause && causes[cause];
  return detail ? `${headline}: ${detail}` : headline;
}
