import { setTimeout as sleep } from "node:timers/promises";
import type { Decision } from "@/lib/contracts/requests";
import {
  decisionOf,
  type Ending,
  endRequest,
  isPermission,
  listRequestsOf,
  remoteOf,
  selectUnsettledRequests,
  undecided,
  updateRequest,
} from "../archive/store-requests";
import { write } from "../db/helpers";
import { type Db, flag, type RequestRow } from "../db/schema";
import { type Fate, readFate } from "../opencode/waiting";
import type { Link } from "./link";

// How a request ends when we did not see opencode take our own answer.

type Verdict = Decision["decision"];
type EndedFate = Exclude<Fate, "waiting">;

export const statusAfter = {
  once: "allowed",
  always: "allowed",
  reject: "rejected",
  answer: "answered",
} as const;

const toolStateDelaysMs = [10, 30, 60, 150];

/** opencode rejects a session's other permission requests along with one. */
export function fallenWith({ decidedAt, decidedById, decidedByName }: RequestRow): Ending {
  const decision = JSON.stringify({ decision: "reject" });
  return { status: "rejected-with-another", decision, decidedAt, decidedById, decidedByName, byGrant: 0 };
}

async function findRejectedSibling(db: Db, request: RequestRow): Promise<RequestRow | undefined> {
  const stepOf = (row: RequestRow) => isPermission(row) && remoteOf(row).call?.messageId;
  const step = stepOf(request);
  return (await listRequestsOf(db, request.sessionId)).find(
    (other) =>
      step &&
      other.decidedById !== null &&
      decisionOf(other)?.decision === "reject" &&
      stepOf(other) === step,
  );
}

async function endingAfterAnswer(db: Db, request: RequestRow, verdict: Verdict): Promise<Ending> {
  const fell = request.status === "rejected-with-another";
  if (fell && verdict === "reject") return { status: request.status };
  const sent = fell ? undefined : decisionOf(request)?.decision;
  if (sent === verdict) return { status: statusAfter[sent] };
  const sibling = verdict === "reject" && (await findRejectedSibling(db, request));
  if (sibling) return fallenWith(sibling);
  return { status: "answered-elsewhere", ...undecided, decision: JSON.stringify({ decision: verdict }) };
}

function endingAfterFate(db: Db, request: RequestRow, fate: EndedFate): Ending | Promise<Ending> {
  if (fate === "allowed") return endingAfterAnswer(db, request, isPermission(request) ? "once" : "answer");
  const final = flag(fate !== "unclear");
  if (request.status === "rejected-with-another") return { status: request.status, final };
  // Such a call asks twice in turn, and its state does not say which of the two was rejected.
  if (fate === "rejected" && request.action !== "external_directory")
    return endingAfterAnswer(db, request, "reject");
  if (fate === "failed" && !request.decision) return { status: "answered-elsewhere" };
  const cause = fate === "aborted" || fate === "deleted" || fate === "restarted" ? fate : null;
  return { status: request.decision ? "outcome-unknown" : "no-longer-pending", cause, final };
}

async function end(link: Link, request: RequestRow, ending: Ending): Promise<void> {
  if (ending.status === request.status && ending.final === 0 && (ending.cause ?? null) === request.cause)
    return;
  await write(link, (trx) => endRequest(trx, request, ending));
  link.announce("requests");
}

/** opencode says that a request was answered. */
export async function settleAnswered(link: Link, request: RequestRow, verdict: Verdict): Promise<void> {
  // That of a dead request is our own discarding of it.
  if (request.cause && verdict === "reject") return;
  // 2.x says the same of one that it drops in an abort or a shutdown. The tool call soon tells which.
  for (const delayMs of verdict === "reject" && request.status === "pending" ? toolStateDelaysMs : []) {
    const fate = await sleep(delayMs).then(() => readFate(link.adapter, remoteOf(request)));
    if (fate === "aborted" || fate === "restarted" || fate === "deleted")
      return end(link, request, await endingAfterFate(link.db, request, fate));
    if (fate !== "unclear") break;
  }
  await end(link, request, await endingAfterAnswer(link.db, request, verdict));
}

/** Discarding a dead request would reject the live ones of its session too. */
async function mayDiscard({ adapter }: Link, request: RequestRow, fate: Fate): Promise<boolean> {
  const { session } = remoteOf(request);
  return fate === "deleted" || !(await adapter.listActivity([session.directory]))[session.id];
}

/** Requests end without an event after an abort, a delete or a restart, so each of a session's is checked. */
export async function settleRequests(link: Link, sessionId: string): Promise<void> {
  const dead: [RequestRow, "aborted" | "deleted"][] = [];
  const unsettled = selectUnsettledRequests(link.db, link.serverId).where("sessionId", "=", sessionId);
  for (const request of await unsettled.selectAll().execute()) {
    const fate = await readFate(link.adapter, remoteOf(request));
    if (fate !== "waiting") {
      // 1.x keeps such a request, where it can still be approved and can break its directory's pending list.
      const lingers = fate === "aborted" || fate === "deleted";
      const ending = await endingAfterFate(link.db, request, fate);
      await end(link, request, lingers ? { ...ending, final: 0 } : ending);
      if (lingers && (await mayDiscard(link, request, fate))) dead.push([request, fate]);
    } else if (request.status === "sending") {
      // The answer never arrived.
      await write(link, (trx) => updateRequest(trx, request, { status: "pending", ...undecided }));
      link.announce("requests");
    }
  }
  // Only now, since discarding one takes the others off the list that shows their fate.
  for (const [request, cause] of dead) {
    await link.adapter.discard(remoteOf(request), cause);
    await write(link, (trx) => updateRequest(trx, request, { final: 1 }));
  }
}
