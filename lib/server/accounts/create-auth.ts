import { setTimeout as sleep } from "node:timers/promises";
import { APIError, betterAuth } from "better-auth";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { AppError } from "@/lib/contracts/errors";
import { recordAudit } from "../audit/record-audit";
import type { Store } from "../db/helpers";
import { digest } from "../ids";
import type { Settings } from "../runtime";
import type { SyncServices } from "../sync/link";
import { deriveKey } from "../vault";
import { discoveryUrlOf, readProfile } from "./read-profile";
import { signInRefusals } from "./sign-in-refusals";
import { admit, type OidcSettings, providerDown, providerId } from "./single-sign-on";
import { findUser } from "./users";

export type Auth = ReturnType<typeof createAuth>;

function oidcPlugin(store: Store, oidc: OidcSettings) {
  // With the issuer, so that the same subject at a later provider is not the same person.
  const accountIdOf = (profile: Record<string, unknown>) => `${oidc.issuer} ${profile.sub}`;
  return genericOAuth({
    config: [
      {
        providerId,
        discoveryUrl: discoveryUrlOf(oidc.issuer),
        clientId: oidc.clientId,
        clientSecret: oidc.clientSecret,
        authentication: "basic",
        scopes: ["openid", "email", "profile"],
        requireIdTokenVerification: true,
        disableProviderLogout: true,
        disableSignUp: true,
        getUserInfo: (tokens) => readProfile(oidc.issuer, tokens),
        accountSubject: ({ profile }) => accountIdOf(profile),
        async mapProfileToUser(profile) {
          const { name, email, emailVerified } = profile;
          await admit(store, oidc, {
            accountId: accountIdOf(profile),
            name,
            email,
            verified: emailVerified === true,
          });
          return {};
        },
      },
    ],
  });
}

/** better-auth is called from our own routes only. Its HTTP handler is not mounted, so nobody can sign up. */
export function createAuth(services: SyncServices, secret: string, url: string, oidc?: OidcSettings) {
  const { db, engine, log } = services;
  const authSecret = deriveKey(secret, "auth").toString("base64");

  /** Every way of signing in passes here, and none succeeds without its audit row. */
  async function beforeSignIn(
    { userId }: { userId: string },
    endpoint: { path: string } | null,
  ): Promise<void> {
    const user = await findUser(db, { id: userId });
    if (user?.deactivatedAt !== null) {
      if (user)
        await recordAudit(db, user, { action: "account.sign-in-failed", detail: { reason: "deactivated" } });
      throw new APIError("FORBIDDEN", { code: "deactivated", message: signInRefusals.deactivated });
    }
    const method = endpoint?.path.startsWith("/callback") ? "single sign-on" : "a password";
    await recordAudit(db, user, { action: "account.sign-in", detail: { with: method } });
  }

  return betterAuth({
    // No transactions of its own: our hooks query the database, which would deadlock SQLite inside one.
    database: { db, type: engine, transaction: false },
    secret: authSecret,
    baseURL: url,
    emailAndPassword: { enabled: true, disableSignUp: true },
    plugins: oidc ? [oidcPlugin(services, oidc)] : [],
    user: {
      modelName: "users",
      additionalFields: { role: { type: "string", required: true, input: false } },
    },
    session: { modelName: "signIns", expiresIn: 30 * 86_400, disableSessionRefresh: true },
    // Nobody verifies local addresses. `admit` shuts out an account's earlier holder before it is linked.
    account: {
      modelName: "accounts",
      updateAccountOnSignIn: false,
      accountLinking: { requireLocalEmailVerified: false },
    },
    verification: { modelName: "verifications" },
    databaseHooks: {
      session: { create: { before: beforeSignIn } },
      // We never call the provider again, so its tokens are not kept.
      account: {
        create: { before: async () => ({ data: { accessToken: null, refreshToken: null, idToken: null } }) },
      },
    },
    onAPIError: { errorURL: `${url}/sign-in` },
    // It counts by client address, which a proxy hides; `attempts.ts` counts by account.
    rateLimit: { enabled: false },
    advanced: {
      // Cookies ignore the port: without its own name, a demo would sign you out of the real one.
      cookiePrefix: `wheelhouse-${digest(authSecret, 6)}`,
      useSecureCookies: url.startsWith("https:"),
    },
    telemetry: { enabled: false },
    logger: { level: "error", log: (_level, message) => log.warn(message) },
  });
}

const discoveryTimeoutMs = 8000;

/**
 * A second instance, made on first use, for single sign-on alone. One with the plugin waits for the provider
 * before it does anything, so a provider that hangs would otherwise lock everyone out.
 */
export function createProviderAuth(
  services: SyncServices,
  secret: string,
  settings: Settings,
): () => Promise<Auth> {
  let ready: Auth | undefined;
  return async () => {
    if (!settings.oidc) throw new AppError("not_found", "Single sign-on is not set up.");
    const auth = ready ?? createAuth(services, secret, settings.url, settings.oidc);
    if (!(await Promise.race([auth.$context, sleep(discoveryTimeoutMs, undefined, { ref: false })])))
      throw providerDown(settings);
    ready = auth;
    return auth;
  };
}
