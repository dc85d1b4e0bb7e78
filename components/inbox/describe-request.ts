import type { InboxRequest } from "@/lib/contracts/requests";

const wishes = new Map([
  ["bash", "Run a command"],
  ["edit", "Change a file"],
  ["read", "Read a file"],
  ["webfetch", "Fetch a page"],
  ["grep", "Search in files"],
  ["glob", "Find files"],
  ["task", "Start a subagent"],
  ["external_directory", "Work outside the project"],
  ["doom_loop", "Repeat the same call"],
]);

export function headlineOf({ kind, action }: InboxRequest): string {
  if (kind === "unreadable") return "Waiting on a request that cannot be read";
  return kind === "question" ? "Answer a question" : (wishes.get(action) ?? `Use ${action}`);
}

export function outcomeOf({ status, decidedBy }: InboxRequest): string {
  return {
    pending: "Checking…",
    sending: `Sent by ${decidedBy}; waiting for opencode to confirm`,
    allowed: `Allowed once by ${decidedBy}`,
    rejected: `Rejected by ${decidedBy}`,
    answered: `Answered by ${decidedBy}`,
    "answered-elsewhere": "Answered elsewhere",
    "rejected-with-another": "Rejected along with another request of this session",
    "no-longer-pending": "No longer pending",
    "outcome-unknown": `Sent by ${decidedBy}, outcome unknown`,
  }[status];
}
