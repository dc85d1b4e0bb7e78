import { timingSafeEqual } from "node:crypto";
import type { Actor } from "@/lib/contracts/roles";
import type { Db } from "../db/schema";
import { hashSecret } from "../ids";
import type { Runtime } from "../runtime";
import { findUser } from "./users";

/** Stands for whoever set up the process. */
export const operator: Actor = {
  id: "operator",
  name: "Admin token",
  role: "admin",
  credential: "full-token",
};

const lastUsePrecisionMs = 60_000;

export const bearerToken = (headers: Headers) =>
  /^Bearer +(.+)$/i.exec(headers.get("authorization") ?? "")?.[1];

/** Read afresh each time, so that a change of role or a deactivation holds at once, for tokens too. */
async function actorFor(db: Db, id: string, credential: Actor["credential"]): Promise<Actor | undefined> {
  const user = await findUser(db, { id });
  return user?.deactivatedAt === null ? { id, name: user.name, role: user.role, credential } : undefined;
}

/** For what is done on someone's behalf while they are away. */
export const findAbsentActor = async (db: Db, id: string) =>
  id === operator.id ? operator : actorFor(db, id, "full-token");

async function identifyToken({ db, settings, storage }: Runtime, secret: string): Promise<Actor | undefined> {
  const tokenHash = hashSecret(secret);
  const { adminToken } = settings;
  if (adminToken && timingSafeEqual(Buffer.from(tokenHash), Buffer.from(hashSecret(adminToken))))
    return operator;

  const now = Date.now();
  const token = await db
    .selectFrom("tokens")
    .selectAll()
    .where("tokenHash", "=", tokenHash)
    .where("expiresAt", ">", now)
    .executeTakeFirst();
  if (!token) return undefined;
  if ((token.lastUsedAt ?? 0) < now - lastUsePrecisionMs) {
    // On a full disk a token must still read.
    await db
      .updateTable("tokens")
      .set({ lastUsedAt: now })
      .where("id", "=", token.id)
      .execute()
      .catch((error) => storage.explain(error) ?? Promise.reject(error));
  }
  return actorFor(db, token.userId, `${token.access}-token`);
}

/** Reading a cookie takes better-auth as long as the rest of a request, so it does that once. The sign-in itself is looked up each time. */
async function findSignedIn(
  { auth, db, knownCookies }: Runtime,
  headers: Headers,
): Promise<string | undefined> {
  const key = hashSecret(headers.get("cookie") ?? "");
  const signIn = knownCookies.get(key) ?? (await auth.api.getSession({ headers }))?.session;
  if (!signIn || signIn.expiresAt.getTime() < Date.now()) return undefined;
  knownCookies.set(key, signIn);
  return (await db.selectFrom("signIns").select("userId").where("id", "=", signIn.id).executeTakeFirst())
    ?.userId;
}

export async function identify(runtime: Runtime, headers: Headers): Promise<Actor | undefined> {
  const token = bearerToken(headers);
  if (token) return identifyToken(runtime, token);
  const userId = await findSignedIn(runtime, headers);
  return userId ? actorFor(runtime.db, userId, "browser") : undefined;
}
