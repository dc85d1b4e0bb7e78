import type { Role } from "@/lib/contracts/roles";
import { identify } from "@/lib/server/accounts/identify";
import { join } from "@/lib/server/accounts/join";
import { signIn } from "@/lib/server/accounts/sign-in";
import { invite } from "@/lib/server/people/invites";
import type { TestApp } from "./runtime";

export const password = "long enough password";
export const tokenIn = (url: string) => new URL(url).searchParams.get("token");

/** Someone invited and signed in, as their own context. */
export async function enrol(app: TestApp, role: Role, name: string = role, email = `${role}@example.com`) {
  const { url } = await invite(app, { email, role });
  await join(app, { token: tokenIn(url), name, password });
  const headers = new Headers({ cookie: (await signIn(app, { email, password }))[0].split(";")[0] });
  return { ...app.as(await identify(app, headers)), email, headers };
}
