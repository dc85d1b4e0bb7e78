import { sql } from "kysely";
import type { Db, Engine } from "../schema";
import { runStatements } from "./run-statements";

export async function createSearch(db: Db, engine: Engine): Promise<void> {
  await runStatements(
    db,
    `
    create table "searchDocs" (
      id ${engine === "sqlite" ? "integer" : "bigint"} primary key, "sessionId" text,
      "shareId" text references shares (id) on delete cascade, "messageId" text, payer text not null
      ${engine === "sqlite" ? "" : ", tokens tsvector"}
    );
    create index search_docs_by_share on "searchDocs" ("shareId") where "shareId" is not null;

    create table prompts (
      id text primary key, "sessionId" text, "personId" text not null, "personName" text not null,
      at bigint not null, "textHash" text, "messageId" text, state text not null
    );
    create index prompts_by_session on prompts ("sessionId");
    `,
  );
  if (engine === "postgres")
    return runStatements(
      db,
      `create index titles_by_token on "searchDocs" using gin (tokens) where "messageId" is null;
      create index messages_by_token on "searchDocs" using gin (tokens) where "messageId" is not null`,
    );
  await runStatements(
    db,
    `create virtual table "searchText" using fts5 (text, content = '', contentless_delete = 1, tokenize = 'ascii')`,
  );
  // Each transaction adds a segment, and merging four at a time, the default, rewrites the index twice as often.
  await runStatements(db, `insert into "searchText" ("searchText", rank) values ('automerge', 12)`);
  await sql`create trigger search_docs_deleted after delete on "searchDocs" begin delete from "searchText" where rowid = old.id; end`.execute(
    db,
  );
}
