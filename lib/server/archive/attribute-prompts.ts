import type { Db, PromptRow, SessionRow } from "../db/schema";
import { digest } from "../ids";
import { serverPayer } from "../ledger/payers";
import { hasMark } from "./marks";

// opencode names no author, and a command cannot carry one. So a prompt that we sent is recognised when it comes back.

const showsWithinMs = 2 * 60_000;

/** As `messageId`, for what starts work but leaves no prompt in the transcript. It counts from when it was sent. */
export const noMessage = "";

/** Of the masked text, as the archive has it. */
export const hashOfPrompt = (text: string) => digest(text.trim());

interface SeenPrompt {
  id: string;
  opencodeId: string;
  createdAt: number;
  textHash: string;
}

/** The surest match first. One that is known to have been accepted can wait its turn for any time. */
function findSent(open: PromptRow[], { opencodeId, createdAt, textHash }: SeenPrompt): PromptRow | undefined {
  const recent = open.filter(({ at }) => Math.abs(createdAt - at) < showsWithinMs);
  return (
    open.find(({ id }) => opencodeId.endsWith(id)) ??
    open.find((each) => each.textHash === textHash && each.state !== "unsure") ??
    recent.find((each) => each.textHash === textHash) ??
    recent.find((each) => each.textHash === null)
  );
}

/** Matches the session's new prompts with those that were sent from here, and returns whose work was done at a given time. */
export async function attributePrompts(
  trx: Db,
  session: SessionRow,
  seen: SeenPrompt[],
): Promise<(at: number) => string> {
  const sent = await trx
    .selectFrom("prompts")
    .selectAll()
    .where("sessionId", "=", session.rootId)
    .orderBy("at")
    .execute();
  const fallback = serverPayer(session.serverId);
  if (sent.length === 0) return () => fallback;

  const stored = await trx
    .selectFrom("messages")
    .select(["id", "createdAt"])
    .where("sessionId", "=", session.rootId)
    .where(hasMark("prompt"))
    .execute();
  const fresh =
    session.id === session.rootId ? seen.filter(({ id }) => !stored.some((each) => each.id === id)) : [];
  for (const message of fresh) {
    const { id } = message;
    const prompt = findSent(
      sent.filter(({ messageId, state }) => messageId === null && state !== "failed"),
      message,
    );
    if (!prompt) continue;
    prompt.messageId = id;
    await trx.updateTable("prompts").set({ messageId: id }).where("id", "=", prompt.id).execute();
  }
  const senders = new Map(sent.map(({ messageId, personId }) => [messageId, personId]));
  const turns = [
    ...[...stored, ...fresh].map(({ id, createdAt }) => ({ at: createdAt, personId: senders.get(id) })),
    ...sent.filter(({ messageId, state }) => messageId === noMessage && state !== "failed"),
  ].sort((a, b) => a.at - b.at);
  return (moment) => turns.findLast(({ at }) => at <= moment)?.personId ?? fallback;
}
