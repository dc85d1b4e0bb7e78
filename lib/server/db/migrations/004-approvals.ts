import type { Db } from "../schema";
import { runStatements } from "./run-statements";

export function createApprovals(db: Db): Promise<void> {
  return runStatements(
    db,
    `
    create table grants (
      id text primary key, "serverId" text not null references servers (id), checkout text not null, "rootId" text,
      action text not null, reach text not null, steps text not null, pattern text not null,
      "authorId" text not null, "authorName" text not null, "createdAt" bigint not null, "expiresAt" bigint not null,
      uses integer not null, "lastUsedAt" bigint, ending text, "revokedBy" text
    );
    create index standing_grants on grants ("serverId", "expiresAt") where ending is null;
    create index grants_by_time on grants ("createdAt", id);

    create table "noticeChoices" ("userId" text primary key references users (id), choice text not null);

    create table channels (
      id text primary key, "ownerId" text not null, kind text not null, name text not null,
      "sealedTarget" text not null, choice text, "createdAt" bigint not null, "lastDeliveredAt" bigint, problem text
    );

    create table deliveries (
      id text primary key, "channelId" text not null references channels (id) on delete cascade,
      attempts integer not null, "dueAt" bigint not null, notice text not null
    );
    create index deliveries_by_channel on deliveries ("channelId", "dueAt");
    `,
  );
}
