import { emailSchema } from "@/lib/contracts/accounts";
import { AppError } from "@/lib/contracts/errors";
import type { Role } from "@/lib/contracts/roles";
import { type Author, recordAudit } from "../audit/record-audit";
import { type Store, write } from "../db/helpers";
import type { Db } from "../db/schema";
import type { Runtime, Settings } from "../runtime";
import { selectOpenLinks } from "./links";
import { createUser, endAllAccess, findFirstAdminId, findUser, removePassword } from "./users";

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

export const providerDown = ({ oidc }: Settings) =>
  new AppError("unreachable", `Cannot reach ${oidc?.name}; try again, or use a password.`);

interface Identity {
  accountId: string;
  name: string | undefined;
  email: unknown;
  verified: boolean;
}

/** Whoever opened the invitation chose the password, and that may not be the person whom the provider vouches for. */
async function takeOver(trx: Db, user: Author): Promise<void> {
  await removePassword(trx, user.id);
  await endAllAccess(trx, user.id);
  await recordAudit(trx, user, { action: "account.link" });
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
    if (linked) return;
    const existing = await findUser(trx, { email });
    if (existing) return takeOver(trx, existing);

    const invite = await selectOpenLinks(trx)
      .where((eb) => eb.and({ email, purpose: "invite" }))
      .executeTakeFirst();
    // The first account must be an admin's, so a domain admits nobody before there is one.
    const inDomain =
      oidc.allowedDomains.includes(email.slice(email.indexOf("@") + 1)) && (await findFirstAdminId(trx));
    if (!invite && !inDomain)
      return recordAudit(
        trx,
        { id: "", name: email },
        { action: "account.sign-in-failed", detail: { reason: "not invited" } },
      );
    const person = { name: name?.trim().slice(0, 80) || email, email, role: invite?.role ?? oidc.role };
    await createUser(trx, person, invite ? "an invitation" : "their domain");
  });
}

/** The provider's address to go to, and the cookies that tie the way back to this browser. */
export async function beginSingleSignOn(
  { providerAuth, settings }: Runtime,
  next: string,
  origin: string | null,
) {
  // The way back leads to our public address, and a cookie set on any other would not be there.
  const signInPage = `${settings.url}/sign-in?${new URLSearchParams({ next })}`;
  if (origin !== null && origin !== settings.url) return { url: signInPage, cookies: [] };

  const callbackURL = settings.url + next;
  const auth = await providerAuth();
  const response = await auth.api.signInSocial({
    body: { provider: providerId, callbackURL, errorCallbackURL: signInPage },
    asResponse: true,
  });
  if (!response.ok) throw providerDown(settings);
  return { url: (await response.json()).url as string, cookies: response.headers.getSetCookie() };
}

export async function finishSingleSignOn(
  { providerAuth, settings }: Runtime,
  request: Request,
): Promise<Response> {
  // Rebuilt on the public address, since behind a proxy the request's own is not the one that the provider knows.
  const url = `${settings.url}/api/auth/callback/${providerId}${new URL(request.url).search}`;
  return (await providerAuth()).handler(new Request(url, { headers: request.headers }));
}
