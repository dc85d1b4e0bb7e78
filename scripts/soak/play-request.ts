import type { InboxRequest } from "@/lib/contracts/requests";
import { bash } from "@/lib/demo/scripted-model";
import { until } from "@/lib/testing/until";
import { commandOf, type Server, type World } from "./world";

export const plans = [
  "allow twice at once",
  "allow and reject at once",
  "reject",
  "always",
  "allow in a terminal",
  "reject in a terminal",
  "abort, then allow",
  "delete, then allow",
] as const;
export type Plan = (typeof plans)[number];

/** What was really done to one command's request. */
export interface Story {
  number: number;
  server: Server;
  plan: Plan | "covered by a grant";
  sessionId?: string;
  /** opencode listed it as pending. */
  raised: boolean;
  /** opencode was restarted before the story ended. */
  restarted: boolean;
  /** Its plan got as far as an answer, an abort or a delete. */
  acted: boolean;
  /** The answers that Wheelhouse confirmed with 200. */
  confirmed: string[];
}

// Either side may be down at any moment, and every step is tried again.
const orNothing = <Answer>(attempt: Promise<Answer>) => attempt.catch(() => undefined);

/** Raises a request, and ends it as planned unless a restart of opencode gets there first. */
export async function playRequest(
  world: World,
  server: Server,
  plan: Plan,
  begin: (story: Omit<Story, "number">) => Story,
): Promise<void> {
  const { agents } = server;
  const life = await until(() => server.life, "opencode to start");
  const untold = () => ({ server, raised: false, restarted: false, acted: false, confirmed: [] });
  const first = begin({ ...untold(), plan });
  const second = plan === "always" ? begin({ ...untold(), plan: "covered by a grant" }) : undefined;
  const stories = second ? [first, second] : [first];

  /** Undefined if opencode was restarted meanwhile. */
  async function waitFor<Found>(find: () => Promise<Found>, what: string) {
    const found = await until(
      async () => server.life !== life || orNothing(find()),
      `${what} (${commandOf(first.number)}: ${plan})`,
    );
    return server.life === life ? (found as NonNullable<Found>) : undefined;
  }

  async function findCard({ number }: Story): Promise<InboxRequest | undefined> {
    return (await world.api("/inbox")).items.find(
      ({ summary }: InboxRequest) => summary === commandOf(number),
    );
  }

  async function send(story: Story, { id }: InboxRequest, decision: string): Promise<void> {
    story.acted = true;
    const response = await orNothing(
      world.send(`/inbox/${id}/decision`, { method: "POST", body: JSON.stringify({ decision }) }),
    );
    if (response?.ok) story.confirmed.push(decision);
  }

  async function answer(card: InboxRequest, decisions: string[]): Promise<void> {
    await waitFor(async () => {
      await Promise.all(decisions.map((decision) => send(first, card, decision)));
      return !(await findCard(first));
    }, "the request to leave the inbox");
  }

  async function play(): Promise<void> {
    const session = await orNothing(
      agents.run(stories.map(({ number }) => ({ tools: [bash(commandOf(number))] }))),
    );
    const pending = await waitFor(
      async () => session && (await agents.listPending(session.id))[0],
      "opencode to ask",
    );
    if (!session || !pending) return;
    first.raised = true;
    first.sessionId = session.id;
    const card = await waitFor(() => findCard(first), "the request to reach the inbox");
    if (!card) return;

    const behindItsBack = {
      "allow in a terminal": () => agents.answerInTerminal(session.id, pending.id, "once"),
      "reject in a terminal": () => agents.answerInTerminal(session.id, pending.id, "reject"),
      "abort, then allow": () => agents.abort(session.id),
      "delete, then allow": () => agents.remove(session.id),
    };
    const answers = {
      "allow twice at once": ["once", "once"],
      "allow and reject at once": first.number % 2 ? ["once", "reject"] : ["reject", "once"],
      reject: ["reject"],
      always: ["always"],
    };
    first.acted = true;
    if (plan in behindItsBack) await orNothing(behindItsBack[plan as keyof typeof behindItsBack]());
    await answer(card, answers[plan as keyof typeof answers] ?? ["once"]);

    // A kill can come between an answer and its grant, and then a person answers the second.
    if (second)
      await waitFor(async () => {
        const waiting = await findCard(second);
        if (waiting && Date.now() - waiting.askedAt > 3000) await send(second, waiting, "once");
        second.raised = server.runsOf(second.number) > 0;
        return second.raised;
      }, "the second command to run");
    // opencode 1 reports a deleted session as busy for good.
    if (plan !== "delete, then allow")
      await waitFor(async () => !(await agents.isAtWork(session.id)), "the turn to end");
    await waitFor(async () => (await world.api(`/inbox/${card.id}`)).final, "the ending to be final");
  }

  await play();
  for (const story of stories) story.restarted = server.life !== life;
}
