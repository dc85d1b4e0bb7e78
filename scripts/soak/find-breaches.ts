import type { HistoryEntry } from "@/lib/contracts/history";
import type { Story } from "./play-request";

/** Holds Wheelhouse's records of one command against what really happened. */
export function findBreaches(story: Story, records: HistoryEntry[]): string[] {
  const { server, number, plan, raised, restarted, acted, confirmed } = story;
  const runs = server.runsOf(number);
  const [record] = records;
  if (!record) return runs > 0 || acted || (raised && !restarted) ? ["It has no record."] : [];

  const { status, decision, cause, opencodeId } = record;
  const replies = server.repliesTo(opencodeId);
  const taken = replies.filter((reply) => reply.status && reply.status < 300);
  const wasSent = (word: string) =>
    replies.some((reply) => (reply.status ?? 200) < 300 && reply.body.includes(`"${word}"`));
  const did = (action: string) => acted && plan.startsWith(action);
  const allowedInTerminal = did("allow in a terminal");
  const approved = (status === "allowed" || status === "outcome-unknown") && decision !== "reject";
  const causeIsTrue = { aborted: did("abort"), deleted: did("delete"), restarted, "server-removed": false };
  const cutShort = cause ? causeIsTrue[cause] : Object.values(causeIsTrue).includes(true);

  const endingIsTrue: Partial<Record<typeof status, boolean>> = {
    allowed: wasSent("once") && (runs > 0 || restarted),
    rejected: wasSent("reject") && runs === 0,
    "answered-elsewhere": decision === "reject" ? did("reject in a terminal") : allowedInTerminal,
    "no-longer-pending": cutShort && (runs === 0 || allowedInTerminal),
    "outcome-unknown": cutShort && (acted || record.byGrant),
  };
  const promises = {
    "It has several records.": records.length === 1,
    "It was answered twice.": taken.length <= 1 && confirmed.length <= 1 && runs <= 1,
    "It ran without a recorded approval.": runs === 0 || approved || allowedInTerminal,
    "It ran after its session had ended.": runs === 0 || !(did("abort") || did("delete")),
    "A confirmed answer is not the recorded one.": confirmed.every((sent) => sent === decision),
    "Its ending is not true.": endingIsTrue[status],
  };
  return Object.entries(promises).flatMap(([breach, kept]) => (kept ? [] : breach));
}
