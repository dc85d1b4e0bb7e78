import { sql } from "kysely";
import { type Changes, collectChanges } from "@/lib/contracts/file-changes";
import { shortened, totalTokens } from "@/lib/contracts/format";
import type { Page, PageQuery } from "@/lib/contracts/paging";
import { type Progress, progressSchema, type Turn } from "@/lib/contracts/sessions";
import type { MessageContent } from "@/lib/contracts/transcript";
import { hasMark, listsTodos, type Mark, promptTextOf } from "../archive/marks";
import { readStored } from "../archive/message-bodies";
import { isAmong, isPast, slicePage, toPage } from "../db/helpers";
import type { Context } from "../runtime";
import { contentOf, firstRevertedPosition, selectStanding } from "./read-messages";
import { readTrees, requireSession } from "./read-sessions";

// What a transcript amounts to. Marks pick the few messages that have to be read.

// Prompts, notes and a call under way can follow the last call that has its usage.
const lookBack = 12;
const maxTodos = 200;

function todosIn(content: MessageContent | undefined): Progress["todos"] {
  const call = content?.parts.findLast(listsTodos);
  const todos = progressSchema.shape.todos.safeParse(call?.type === "tool" && call.input.todos).data ?? [];
  return todos
    .slice(0, maxTodos)
    .map(({ content: text, status }) => ({ content: shortened(text, 500), status }));
}

/** A compaction's own tokens are those of the context that it did away with. */
function contextIn(newestFirst: MessageContent[]): number | null {
  const { agent, tokens } = newestFirst.find((each) => each.tokens && totalTokens(each.tokens) > 0) ?? {};
  return tokens && agent !== "compaction" ? totalTokens(tokens) : null;
}

export async function readProgress(context: Context, sessionId: string): Promise<Progress> {
  const { session } = await requireSession(context, sessionId);
  const count = (mark: Mark) => sql<number>`count(*) filter (where ${hasMark(mark)})`;
  const counts = await context.db
    .selectFrom("messages")
    .select([count("prompt").as("turns"), count("error").as("errors")])
    .where("sessionId", "=", sessionId)
    .executeTakeFirstOrThrow();

  const newest = (await selectStanding(context, session)).orderBy("position", "desc");
  const [todos] = await readStored(context.db, newest.where(hasMark("todos")).limit(1));
  const recent = (await readStored(context.db, newest.limit(lookBack))).map(contentOf);
  const { agent, model, variant } = recent.find((each) => each.model && each.agent !== "compaction") ?? {};
  return {
    ...counts,
    todos: todosIn(todos && contentOf(todos)),
    latest: { agent, model, variant },
    context: contextIn(recent),
  };
}

export async function listTurns(context: Context, sessionId: string, page: PageQuery): Promise<Page<Turn>> {
  await requireSession(context, sessionId);
  const prompts = context.db
    .selectFrom("messages")
    .where("sessionId", "=", sessionId)
    .where(hasMark("prompt"))
    .where(isPast(page.cursor, ["position", "id"], "asc"))
    .orderBy("position")
    .limit(page.limit + 1);
  const rows = await readStored(context.db, prompts);
  const { items, nextCursor } = toPage(rows, page.limit, ({ position, id }) => [position, id]);
  return {
    items: items.map((row) => ({ messageId: row.id, text: promptTextOf(contentOf(row)) })),
    nextCursor,
  };
}

/** Without what was undone. */
export async function listChanges(context: Context, sessionId: string, page: PageQuery): Promise<Changes> {
  const { session } = await requireSession(context, sessionId);
  const { members, pathTo } = await readTrees(context.db, [session.rootId]);
  const below = members.filter(({ parentId }) => pathTo(parentId).some(({ id }) => id === sessionId));
  const reverted = await firstRevertedPosition(context, session);
  const timeline = await context.db
    .selectFrom("messages")
    .select(["createdAt", "position", "removed"])
    .where("sessionId", "=", sessionId)
    .where(hasMark("prompt"))
    .orderBy("position")
    .execute();
  // A subagent's edit stands or falls with the turn during which it was made.
  function stands({ createdAt }: { createdAt: number }): boolean {
    const turn = timeline.findLast((prompt) => prompt.createdAt <= createdAt);
    return !turn || (!turn.removed && turn.position < reverted);
  }
  const edits = context.db
    .selectFrom("messages")
    .where(isAmong("sessionId", [sessionId, ...below.map(({ id }) => id)]))
    .where(hasMark("change"))
    .orderBy("createdAt")
    .orderBy("position");
  const messages = (await readStored(context.db, edits))
    .filter(stands)
    .map((row) => ({ ...contentOf(row), id: row.id }));
  const files = collectChanges(messages, session.directory);
  return { ...slicePage(files, page), total: files.length };
}
