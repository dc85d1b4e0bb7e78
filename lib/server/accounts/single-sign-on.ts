import { emailSchema } from "@/lib/contracts/accounts";
import { AppError } from "@/lib/contracts/errors";
import type { Role } from "@/lib/contracts/roles";
import { type Store, write } from "../db/helpers";
import type { Runtime } from "../runtime";
import { selectOpenLinks } from "./links";
import { createUser, findFirstUserId, findUser } from "./users";

export const providerId = "oidc";

export interface OidcSettings {
  name: string;
  issuer: string;
  clientId: string;
  clientSecret: string;
  allowedDomains: string[];
  /** For people admitted by their domain. */
  role: Role;
}

interface Identity {
  accountId: string;
  name: string | undefined;
  email: unknown;
  verified: boolean;
}

/**
 * Creates the account of someone whom the provider vouches for, if they are invited or in an allowed domain.
 * better-auth creates none itself, so everyone else is turned away.
 */
export async function admit(
  store: Store,
  oidc: OidcSettings,
  { accountId, name, verified, ...claims }: Identity,
): Promise<void> {
  const email = emailSchema.safeParse(claims.email).data;
  if (!email || !verified) return;
  await write(store, async (trx) => {
    const linked = await trx
      .selectFrom("accounts")
      .select("id")
      .where((eb) => eb.and({ providerId, accountId }))
      .executeTakeFirst();
    if (linked || (await findUser(trx, { email }))) return;

    const invite = await selectOpenLinks(trx)
      .where((eb) => eb.and({ email, purpose: "invite" }))
      .executeTakeFirst();
    // The first account must be an admin's, so a domain admits nobody before there is one.
    const inDomain =
      oidc.allowedDomains.includes(email.slice(email.indexOf("@") + 1)) && (await findFirstUserId(trx));
    if (!invite && !inDomain) return;
    const person = { name: name?.trim().slice(0, 80) || email, email, role: invite?.role ?? oidc.role };
    await createUser(trx, person, invite ? "an invitation" : "their domain");
  });
}

/** The provider's address to go to, and the cookies that tie the way back to this browser. */
export async function beginSingleSignOn({ auth, settings }: Runtime, next: string) {
  if (!settings.oidc) throw new AppError("not_found", "Single sign-on is not set up.");
  const callbackURL = settings.url + next;
  const errorCallbackURL = `${settings.url}/sign-in?${new URLSearchParams({ next })}`;
  const response = await auth.api.signInSocial({
    body: { provider: providerId, callbackURL, errorCallbackURL },
    asResponse: true,
  });
  if (!response.ok)
    throw new AppError("unreachable", `Cannot reach ${settings.oidc.name}; try again, or use a password.`);
  return { url: (await response.json()).url as string, cookies: response.headers.getSetCookie() };
}

export function finishSingleSignOn({ auth, settings }: Runtime, request: Request): Promise<Response> {
  // Rebuilt on the public address, since behind a proxy the request's own is not the one that the provider knows.
  const url = `${settings.url}/api/auth/callback/${providerId}${new URL(request.url).search}`;
  return auth.handler(new Request(url, { headers: request.headers }));
}
