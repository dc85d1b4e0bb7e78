import { DatabaseSync } from "node:sqlite";
import type { Random } from "./random";

interface WireTokens {
  input: number;
  output: number;
  reasoning: number;
  cache: { read: number; write: number };
}

export interface GeneratedMessage {
  at: number;
  id: string;
  info: {
    role: "user" | "assistant";
    agent?: string;
    cost?: number;
    tokens?: WireTokens;
    [field: string]: unknown;
  };
  parts: { type: string; [field: string]: unknown }[];
}

export interface GeneratedSession {
  id: string;
  parentId: string | null;
  project: { id: string; directory: string };
  title: string;
  createdAt: number;
  messages: GeneratedMessage[];
}

const base62 = [..."0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"];

/** Ids as opencode makes them: 48 bits of time and counter, inverted for sessions, and a random tail. */
export function createIdMaker(random: Random) {
  let counter = 0;
  return (prefix: "ses" | "msg" | "prt", at: number): string => {
    const stamp = BigInt(at) * 4096n + BigInt(counter++ % 4096);
    const hex = BigInt.asUintN(48, prefix === "ses" ? ~stamp : stamp)
      .toString(16)
      .padStart(12, "0");
    return `${prefix}_${hex}${Array.from({ length: 14 }, () => random.pick(base62)).join("")}`;
  };
}

/** Writes into the database of an opencode 1 that is not running. */
export function writeSessions(file: string, sessions: Iterable<GeneratedSession>, random: Random): void {
  const makeId = createIdMaker(random);
  using database = new DatabaseSync(file);
  const insertSession = database.prepare(
    `insert into session (id, project_id, parent_id, slug, directory, path, title, version, agent, time_created, time_updated,
       cost, tokens_input, tokens_output, tokens_reasoning, tokens_cache_read, tokens_cache_write)
     values (?, ?, ?, 'generated', ?, '', ?, '1.19.5', ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  );
  const insertMessage = database.prepare(
    "insert into message (id, session_id, time_created, time_updated, data) values (?, ?, ?, ?, ?)",
  );
  const insertPart = database.prepare(
    "insert into part (id, message_id, session_id, time_created, time_updated, data) values (?, ?, ?, ?, ?, ?)",
  );

  database.exec("begin");
  for (const { id, parentId, project, title, createdAt, messages } of sessions) {
    const sum = (read: (tokens: WireTokens, cost: number) => number) =>
      messages.reduce((total, { info }) => total + (info.tokens ? read(info.tokens, info.cost ?? 0) : 0), 0);
    const last = messages.at(-1);
    const totals = [
      sum((_, cost) => cost),
      sum((t) => t.input),
      sum((t) => t.output),
      sum((t) => t.reasoning),
      sum((t) => t.cache.read),
      sum((t) => t.cache.write),
    ];
    insertSession.run(
      id,
      project.id,
      parentId ?? null,
      project.directory,
      title,
      last?.info.agent ?? null,
      createdAt,
      last?.at ?? createdAt,
      ...totals,
    );
    for (const { id: messageId, at, info, parts } of messages) {
      insertMessage.run(messageId, id, at, at, JSON.stringify(info));
      for (const [index, part] of parts.entries()) {
        // A message's parts are listed in the order of their ids.
        insertPart.run(makeId("prt", at + index), messageId, id, at, at, JSON.stringify(part));
      }
    }
  }
  database.exec("commit");
}
