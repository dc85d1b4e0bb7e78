import { z } from "zod";

const timeoutMs = 8000;

// Some providers send the word and not the boolean.
const yesOrNo = z.union([z.boolean(), z.stringbool()]).optional().catch(undefined);

const claimsSchema = z.object({
  sub: z.string().min(1),
  name: z.string().optional().catch(undefined),
  email: z.string().optional().catch(undefined),
  email_verified: yesOrNo,
  // Microsoft Entra ID never sends `email_verified`. This says that the address's domain is verified.
  xms_edov: yesOrNo,
});
type Claims = z.output<typeof claimsSchema>;

const verdictOf = (claims: Claims) => claims.email_verified ?? claims.xms_edov;

export const discoveryUrlOf = (issuer: string) => `${issuer}/.well-known/openid-configuration`;

async function getJson(url: string, headers?: HeadersInit) {
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(timeoutMs) });
  return response.ok ? response.json() : undefined;
}

async function askUserInfo(issuer: string, accessToken: string): Promise<Claims> {
  const { userinfo_endpoint } = await getJson(discoveryUrlOf(issuer));
  return claimsSchema.parse(await getJson(userinfo_endpoint, { authorization: `Bearer ${accessToken}` }));
}

const claimsIn = (idToken: string) =>
  claimsSchema.safeParse(JSON.parse(Buffer.from(idToken.split(".")[1] ?? "", "base64url").toString())).data;

/**
 * From the ID token, which better-auth has verified, or else from the provider's UserInfo. Left to itself, better-auth
 * stops at a token that has an address, but OpenID Connect promises `email_verified` only in UserInfo, and Okta keeps to that.
 */
export async function readProfile(issuer: string, tokens: { idToken?: string; accessToken?: string }) {
  const signed = tokens.idToken ? claimsIn(tokens.idToken) : undefined;
  if (!signed) return null;
  const isComplete = signed.email !== undefined && verdictOf(signed) !== undefined;
  const asked = isComplete ? undefined : await askUserInfo(issuer, tokens.accessToken ?? "").catch(() => {});
  // Whole from one source, so that a verdict is never applied to another address.
  const claims = asked?.sub === signed.sub && asked.email ? asked : signed;
  const { sub, name, email } = claims;
  return { id: sub, sub, name, email, emailVerified: verdictOf(claims) === true };
}
