import type { Db, Engine } from "../schema";
import { runStatements } from "./run-statements";

/** All but the last are better-auth's tables; a test checks that it finds nothing missing. */
export function createAccounts(db: Db, engine: Engine): Promise<void> {
  const date = engine === "sqlite" ? "date" : "timestamptz";
  const boolean = engine === "sqlite" ? "integer" : "boolean";
  const dates = `"createdAt" ${date} not null, "updatedAt" ${date} not null`;
  const user = `"userId" text not null references users (id) on delete cascade`;

  return runStatements(
    db,
    `
    create table users (
      id text primary key, name text not null, email text not null unique, "emailVerified" ${boolean} not null,
      image text, role text not null, ${dates}
    );

    create table "signIns" (
      id text primary key, ${user}, token text not null unique, "expiresAt" ${date} not null,
      "ipAddress" text, "userAgent" text, ${dates}
    );
    create index "signIns_userId_idx" on "signIns" ("userId");

    create table accounts (
      id text primary key, ${user}, "accountId" text not null, "providerId" text not null, password text,
      "accessToken" text, "refreshToken" text, "idToken" text, scope text,
      "accessTokenExpiresAt" ${date}, "refreshTokenExpiresAt" ${date}, ${dates}
    );
    create index "accounts_userId_idx" on accounts ("userId");

    create table verifications (
      id text primary key, identifier text not null, value text not null, "expiresAt" ${date} not null, ${dates}
    );
    create index verifications_identifier_idx on verifications (identifier);

    create table invites ("tokenHash" text primary key, role text not null, "expiresAt" bigint not null);
    `,
  );
}
