import type { Db } from "../schema";
import { runStatements } from "./run-statements";

export function createDefinitions(db: Db): Promise<void> {
  return runStatements(
    db,
    `
    create table revisions (
      id text primary key, "placeId" text not null, path text not null, kind text not null, name text not null,
      at bigint not null, action text not null, "authorName" text, version text not null, "sealedBytes" text not null
    );
    create index revisions_by_path on revisions ("placeId", path, at);

    create table reloads (
      "placeId" text primary key, "serverId" text not null references servers (id),
      since bigint not null, "changedAt" bigint not null, "authorId" text not null, "authorName" text not null, held text
    );

    create table uses (
      id text primary key, "sessionId" text not null, kind text not null, name text not null, at bigint not null
    );
    create index uses_by_time on uses (at);
    `,
  );
}
