import type { Db, Engine } from "../schema";
import { runStatements } from "./run-statements";

const usageColumns = `
  "sessionId" text not null, "serverId" text not null, "projectId" text not null,
  payer text not null, model text not null, agent text not null, tool text not null, unpriced integer not null,
  calls bigint not null, errors bigint not null,
  "toolCalls" bigint not null, "toolErrors" bigint not null, "toolMs" bigint not null,
  cost bigint not null, input bigint not null, output bigint not null, reasoning bigint not null,
  "cacheRead" bigint not null, "cacheWrite" bigint not null`;

export function createArchive(db: Db, engine: Engine): Promise<void> {
  const bytes = engine === "sqlite" ? "blob" : "bytea";
  const clustered = engine === "sqlite" ? "without rowid" : "";

  return runStatements(
    db,
    `
    create table servers (
      id text primary key, name text not null, url text not null, username text not null,
      "sealedPassword" text not null, kind text not null, "ownerId" text, "localKey" text unique,
      version text, state text not null, problem text, "lastContactAt" bigint,
      "sessionsTotal" integer not null, "sessionsSynced" integer not null, "sessionsUnreadable" integer not null,
      "createdAt" bigint not null, "removedAt" bigint
    );

    create table checkouts (
      id text primary key, "serverId" text not null references servers (id),
      "projectId" text not null, directory text not null, name text not null
    );

    create table sessions (
      id text primary key, "serverId" text not null references servers (id), "opencodeId" text not null,
      "parentId" text, "rootId" text not null, "projectId" text not null, "forkOf" text, witnessed integer not null,
      directory text not null, title text not null, agent text, model text,
      "createdAt" bigint not null, "updatedAt" bigint not null, archived integer not null, "revertedFrom" text,
      "recordHash" text not null, "syncedFingerprint" text, problem text, revision integer not null,
      active integer not null, retry text, failed integer not null, unfinished integer not null,
      "owesNotice" integer not null, "goneAt" bigint, "purgedAt" bigint, "searchId" bigint, failure text,
      cost bigint not null, "reportedSpend" text, state text not null, "treeCost" bigint not null
    );
    create index sessions_by_update on sessions ("updatedAt", id) where "parentId" is null;
    create index sessions_by_creation on sessions ("createdAt", id) where "parentId" is null;
    create index sessions_by_cost on sessions ("treeCost", id) where "parentId" is null;
    create index sessions_by_state on sessions (state, "updatedAt", id) where "parentId" is null;
    create index sessions_by_root on sessions ("rootId");
    create index sessions_by_opencode_id on sessions ("opencodeId");
    create index sessions_by_origin on sessions ("forkOf") where "forkOf" is not null;
    create index sessions_unfinished on sessions (unfinished, "serverId");
    create index sessions_at_work on sessions (active, "serverId");

    create table messages (
      id text primary key, "sessionId" text not null references sessions (id), "opencodeId" text not null,
      position integer not null, revision integer not null, "createdAt" bigint not null, removed integer not null,
      cost bigint not null, marks integer not null, "searchId" bigint, dialect integer not null, block integer not null, line integer not null
    );
    create index messages_in_order on messages ("sessionId", position, cost, marks);
    create table blocks (
      "sessionId" text not null, number integer not null, body ${bytes} not null, primary key ("sessionId", number)
    );

    create table ledger (
      signature text not null, source text not null, at bigint not null, ${usageColumns}
    );
    create index ledger_by_signature on ledger (signature);
    create index ledger_calls_by_session on ledger ("sessionId") where calls = 1;
    create table rollups (
      "byTool" integer not null, span integer not null, quarter bigint not null, ${usageColumns},
      primary key ("byTool", span, quarter, "sessionId", "serverId", "projectId", payer, model, agent, tool, unpriced)
    ) ${clustered};

    create table requests (
      id text primary key, "serverId" text not null references servers (id),
      "sessionId" text not null references sessions (id), "opencodeId" text not null,
      action text not null, pattern text, flagged integer not null, noticed integer not null,
      status text not null, final integer not null, cause text, "askedAt" bigint not null, "endedAt" bigint,
      "decidedAt" bigint, "decidedById" text, "decidedByName" text, "byGrant" integer not null,
      decision text, remote text not null
    );
    create index requests_by_session on requests ("sessionId");
    create index open_requests on requests ("askedAt", id) where "endedAt" is null;
    create index ended_requests on requests ("endedAt", id) where "endedAt" is not null;
    create index unsettled_requests on requests (final, "serverId");

    create table audit (
      id text primary key, at bigint not null, "actorId" text, "actorName" text not null, action text not null,
      "serverId" text, detail text not null
    );
    create index audit_by_time on audit (at, id);
    `,
  );
}
