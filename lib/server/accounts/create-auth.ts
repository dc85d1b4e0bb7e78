import { betterAuth } from "better-auth";
import { digest } from "../ids";
import type { Settings } from "../runtime";
import type { SyncServices } from "../sync/link";
import { deriveKey } from "../vault";

export type Auth = ReturnType<typeof createAuth>;

/** better-auth is called from our own routes only. Its HTTP handler is not mounted, so nobody can sign up. */
export function createAuth({ db, engine, log }: SyncServices, secret: string, { url }: Settings) {
  const authSecret = deriveKey(secret, "auth").toString("base64");
  return betterAuth({
    database: { db, type: engine, transaction: true },
    secret: authSecret,
    baseURL: url,
    emailAndPassword: { enabled: true, disableSignUp: true },
    user: {
      modelName: "users",
      additionalFields: { role: { type: "string", required: true, input: false } },
    },
    session: { modelName: "signIns", expiresIn: 30 * 86_400, disableSessionRefresh: true },
    account: { modelName: "accounts" },
    verification: { modelName: "verifications" },
    advanced: {
      // Cookies ignore the port: without its own name, a demo would sign you out of the real one.
      cookiePrefix: `wheelhouse-${digest(authSecret, 6)}`,
      useSecureCookies: url.startsWith("https:"),
    },
    telemetry: { enabled: false },
    logger: { level: "error", log: (_level, message) => log.debug(message) },
  });
}
