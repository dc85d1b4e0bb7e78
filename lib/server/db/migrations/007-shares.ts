import type { Db, Engine } from "../schema";
import { runStatements } from "./run-statements";

export function createShares(db: Db, engine: Engine): Promise<void> {
  const bytes = engine === "sqlite" ? "blob" : "bytea";
  const ofShare = `"shareId" text not null references shares (id) on delete cascade`;
  return runStatements(
    db,
    `
    create table shares (
      id text primary key, "ownerId" text not null, "ownerName" text not null, "sessionId" text,
      "isDraft" integer not null, replaces text, everyone integer not null,
      title text not null, project text, revision integer not null, "createdAt" bigint not null, "updatedAt" bigint not null,
      "sourceId" text not null, "sourceUpdatedAt" bigint not null, "linkHash" text unique, "sealedLink" text, "linkExpiresAt" bigint,
      "sealedEdits" text not null, snapshot text not null
    );
    create index shares_by_update on shares ("updatedAt", id);

    create table "shareSources" (${ofShare} primary key, "allTurns" text not null, "maskCounts" text not null, body ${bytes} not null);

    create table "shareMessages" (
      ${ofShare}, id text not null, subagent text not null, position integer not null,
      "changesFiles" integer not null, body ${bytes} not null, primary key ("shareId", id)
    );
    create index share_messages_in_order on "shareMessages" ("shareId", subagent, position);

    create table "shareReaders" (${ofShare}, "userId" text not null, primary key ("shareId", "userId"));

    create table reviewers (
      ${ofShare}, "userId" text not null, name text not null, state text not null, revision integer not null,
      primary key ("shareId", "userId")
    );

    create table comments (
      id text primary key, ${ofShare}, "threadId" text not null, "authorId" text not null, "authorName" text not null,
      at bigint not null, body text not null, anchor text, verdict text, "resolvedBy" text, "sentAt" bigint
    );
    create index comments_by_share on comments ("shareId", at);

    create table settings (name text primary key, value text not null);
    `,
  );
}
