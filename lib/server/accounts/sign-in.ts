import type { PasswordChange, SignIn } from "@/lib/contracts/accounts";
import { AppError } from "@/lib/contracts/errors";
import { requireScope } from "../access/require-scope";
import { recordAudit } from "../audit/record-audit";
import { write } from "../db/helpers";
import type { Context, Runtime } from "../runtime";
import { signInRefusals } from "./sign-in-refusals";
import { findPassword, findUser, setPassword } from "./users";

/** Returns the `Set-Cookie` values. Not rate-limited, so only for someone who has just set this password. */
export async function startSignIn({ auth, db }: Runtime, { email, password }: SignIn): Promise<string[]> {
  const response = await auth.api.signInEmail({ body: { email, password }, asResponse: true });
  if (response.ok) return response.headers.getSetCookie();
  if (response.status >= 500) throw new Error(`Signing in failed: ${await response.text()}`);
  if (response.status === 403) throw new AppError("forbidden", signInRefusals.deactivated);
  // What is typed for an unknown account is not recorded: it is often a password in the wrong box.
  const user = await findUser(db, { email });
  if (user) await recordAudit(db, user, { action: "account.sign-in-failed" });
  throw new AppError("unauthenticated", "The email address or the password is wrong.");
}

export async function signIn(runtime: Runtime, input: SignIn): Promise<string[]> {
  const succeeded = runtime.attempts.begin(input.email);
  const cookies = await startSignIn(runtime, input);
  succeeded();
  return cookies;
}

export async function signOut({ auth, bus }: Runtime, headers: Headers): Promise<string[]> {
  const response = await auth.api.signOut({ headers, asResponse: true });
  bus.publish({ type: "access" });
  return response.headers.getSetCookie();
}

/** Signs out every browser, and returns the cookies of a fresh sign-in for this one. */
export async function changePassword(
  context: Context,
  { current, password }: PasswordChange,
): Promise<string[]> {
  const { db, actor } = context;
  requireScope(actor, "account:edit");
  const [user, stored] = [await findUser(db, { id: actor.id }), await findPassword(db, actor.id)];
  if (!user || !stored)
    throw new AppError("invalid", "This account uses single sign-on and has no password here.");

  const hasher = (await context.auth.$context).password;
  const succeeded = context.attempts.begin(user.email);
  if (!(await hasher.verify({ hash: stored.password, password: current }))) {
    await recordAudit(db, actor, {
      action: "account.sign-in-failed",
      detail: { reason: "wrong current password" },
    });
    throw new AppError("invalid", "The current password is wrong.");
  }
  succeeded();
  const passwordHash = await hasher.hash(password);
  await write(context, async (trx) => {
    await setPassword(trx, actor.id, passwordHash);
    await recordAudit(trx, actor, { action: "account.password" });
  });
  const cookies = await startSignIn(context, { email: user.email, password });
  context.bus.publish({ type: "access" });
  return cookies;
}
