import type { Db, SessionRow } from "../db/schema";
import { digest } from "../ids";
import { serverPayer } from "../ledger/payers";
import { hasMark } from "./marks";

// opencode names no author, and a command cannot carry one. So a prompt that we sent is recognised when it comes back.

const commandShowsWithinMs = 5 * 60_000;

/** Of the masked text, as the archive has it. */
export const hashOfPrompt = (text: string) => digest(text.trim());

interface SeenPrompt {
  id: string;
  createdAt: number;
  textHash: string;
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
  for (const { id, createdAt, textHash } of fresh) {
    const open = sent.filter(({ messageId, state }) => messageId === null && state !== "failed");
    const prompt =
      open.find((each) => each.textHash === textHash) ??
      open.find((each) => each.textHash === null && Math.abs(createdAt - each.at) < commandShowsWithinMs);
    if (!prompt) continue;
    prompt.messageId = id;
    await trx.updateTable("prompts").set({ messageId: id }).where("id", "=", prompt.id).execute();
  }
  const turns = [...stored, ...fresh].sort((a, b) => a.createdAt - b.createdAt);
  const senders = new Map(sent.map(({ messageId, personId }) => [messageId, personId]));
  return (at) => senders.get(turns.findLast(({ createdAt }) => createdAt <= at)?.id ?? "") ?? fallback;
}
