import type { SignIn } from "@/lib/contracts/accounts";
import { AppError } from "@/lib/contracts/errors";
import type { Runtime } from "../runtime";

/** Returns the `Set-Cookie` values of the new sign-in. */
export async function signIn({ auth, attempts }: Runtime, { email, password }: SignIn): Promise<string[]> {
  const succeeded = attempts.begin(email);
  const response = await auth.api.signInEmail({ body: { email, password }, asResponse: true });
  if (response.status >= 500) throw new Error(`Signing in failed: ${await response.text()}`);
  if (!response.ok) throw new AppError("unauthenticated", "The email address or the password is wrong.");
  succeeded();
  return response.headers.getSetCookie();
}

export async function signOut({ auth }: Runtime, headers: Headers): Promise<string[]> {
  return (await auth.api.signOut({ headers, asResponse: true })).headers.getSetCookie();
}
