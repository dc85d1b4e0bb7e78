import { hash, randomBytes } from "node:crypto";

export function digest(text: string | Buffer, length = 16): string {
  return hash("sha256", text, "base64url").slice(0, length);
}

export const newId = () => randomBytes(6).toString("hex");
export const newSecret = () => randomBytes(32).toString("base64url");

/** The prefix lets masking recognise one that turns up in a transcript. */
export const newToken = () => `wheelhouse_${newSecret()}`;

/** Our secrets are random, so a fast hash is enough to keep them out of the database. */
export const hashSecret = (secret: string) => digest(secret, 43);

// Our ids derive from the server and opencode's id. One opencode id can go on differently on two servers,
// and sync can name a row without looking it up.
export const sessionIdOf = (serverId: string, opencodeId: string) =>
  digest(`session ${serverId} ${opencodeId}`);
export const requestIdOf = (serverId: string, opencodeId: string) =>
  digest(`request ${serverId} ${opencodeId}`);

/** Begins with the session's id, so that one session's rows sit together in the index. */
export const messageIdOf = (sessionId: string, opencodeId: string) => sessionId + digest(opencodeId, 10);
