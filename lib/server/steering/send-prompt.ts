import { AppError, isAppError } from "@/lib/contracts/errors";
import type { SessionDetail } from "@/lib/contracts/sessions";
import type { NewPrompt } from "@/lib/contracts/steering";
import { requireScope } from "../access/require-scope";
import { hashOfPrompt, noMessage } from "../archive/attribute-prompts";
import { updateSessions } from "../archive/store-sessions";
import { write } from "../db/helpers";
import type { PromptRow, SessionRow } from "../db/schema";
import { digest, newSecret, sessionIdOf } from "../ids";
import type { Prompt } from "../opencode/steering";
import type { Context } from "../runtime";
import { getSession } from "../sessions/read-sessions";
import type { LinkedSteering } from "../sync/steer";
import { type Checked, checkPrompt, needsInspection } from "./check-prompt";
import { inspectSite, requireSite } from "./choices";
import { recordStep, requireSteered } from "./steered";

// Longer than a server is waited for, so whoever was sending it has crashed.
const abandonedAfterMs = 3 * 60_000;

type Target = Pick<SessionRow, "id" | "serverId" | "opencodeId">;

function toPrompt({ actor }: Context, place: string, input: NewPrompt, checked: Checked): Prompt & Checked {
  const { id = newSecret(), images, agent, model, variant } = input;
  return {
    ...checked,
    // Nobody can use up, or ask after, another's id.
    id: digest(`${actor.id} ${place} ${id}`, 26),
    images,
    agent,
    model: model ? { id: model, variant } : undefined,
  };
}

const findPrompt = ({ db }: Context, id: string) =>
  db.selectFrom("prompts").selectAll().where("id", "=", id).executeTakeFirst();

const updatePrompt = (context: Context, id: string, change: Partial<PromptRow>) =>
  write(context, (trx) => trx.updateTable("prompts").set(change).where("id", "=", id).execute());

/** Makes this call the one that sends the prompt, unless it has been sent. Returns its row as it was. */
function claim(
  context: Context,
  { id, text, command, leavesNoMessage }: Prompt & Checked,
): Promise<PromptRow | undefined> {
  return write(context, async (trx) => {
    const before = await findPrompt({ ...context, db: trx }, id);
    if (before?.state === "sent") return before;
    if (before?.state === "sending" && Date.now() - before.at < abandonedAfterMs)
      throw new AppError("conflict", "This prompt is already on its way.");
    if (leavesNoMessage && before && before.state !== "failed")
      throw new AppError(
        "conflict",
        "This command may have arrived. Look at the session, and edit the text to send it anew.",
      );
    const attempt = { state: "sending", at: Date.now() } as const;
    await trx
      .insertInto("prompts")
      .values({
        id,
        sessionId: null,
        personId: context.actor.id,
        personName: context.actor.name,
        textHash: command ? null : hashOfPrompt(context.masker.text(text)),
        messageId: leavesNoMessage ? noMessage : null,
        ...attempt,
      })
      .onConflict((conflict) => conflict.column("id").doUpdateSet(attempt))
      .execute();
    return before;
  });
}

/** Returns the session's id. `findTarget` is given the session of an earlier attempt, if it got that far. */
async function sendOnce(
  context: Context,
  steering: LinkedSteering,
  prompt: Prompt & Checked,
  findTarget: (earlier: string | undefined) => Promise<Target>,
): Promise<string> {
  const earlier = await claim(context, prompt);
  if (earlier?.state === "sent") return earlier.sessionId as string;
  try {
    const session = await findTarget(earlier?.sessionId ?? undefined);
    await updatePrompt(context, prompt.id, { sessionId: session.id });
    // The earlier attempt may have arrived although its answer did not.
    if (earlier) await steering.catchUp(session.opencodeId);
    if (!(await findPrompt(context, prompt.id))?.messageId) {
      await recordStep(context, "session.prompt", session, { command: prompt.command });
      await write(context, (trx) => updateSessions(trx, [session.id], { failure: null }));
      await steering.prompt(session.opencodeId, prompt);
    }
    await updatePrompt(context, prompt.id, { state: "sent" });
    context.bus.publish({ type: "sessions", serverId: session.serverId });
    return session.id;
  } catch (error) {
    await updatePrompt(context, prompt.id, { state: isAppError(error, "unreachable") ? "unsure" : "failed" });
    throw error;
  }
}

export async function promptSession(context: Context, sessionId: string, input: NewPrompt): Promise<void> {
  const { session, steering } = await requireSteered(context, sessionId);
  if (session.purgedAt)
    throw new AppError("conflict", "This session was purged, so its answers could not be shown.");
  const checked = needsInspection(input)
    ? checkPrompt(
        await inspectSite(context, await requireSite(context, { sessionId }, "act")),
        input,
        await steering.readStance(session.opencodeId),
      )
    : { text: input.text };
  await sendOnce(context, steering, toPrompt(context, sessionId, input, checked), async () => session);
}

export async function startSession(
  context: Context,
  { checkoutId, ...input }: NewPrompt & { checkoutId: string },
): Promise<SessionDetail> {
  requireScope(context.actor, "sessions:steer");
  const site = await requireSite(context, { checkoutId }, "act");
  const { id: serverId } = site.checkout.server;
  const steering = context.fleet.steeringOf(site.checkout.server);
  const checked = checkPrompt(await inspectSite(context, site), input, { agent: undefined, rules: [] });

  async function findTarget(earlier: string | undefined): Promise<Target> {
    if (earlier) return (await requireSteered(context, earlier)).session;
    const opencodeId = await steering.createSession(site.directory);
    await recordStep(context, "session.start", { serverId, opencodeId });
    return { id: sessionIdOf(serverId, opencodeId), serverId, opencodeId };
  }
  return getSession(
    context,
    await sendOnce(context, steering, toPrompt(context, checkoutId, input, checked), findTarget),
  );
}
