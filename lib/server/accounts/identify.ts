import { timingSafeEqual } from "node:crypto";
import type { Actor, Role } from "@/lib/contracts/roles";
import { digest } from "../ids";
import type { Runtime } from "../runtime";

/** Stands for whoever set up the process: the admin token, and the command line's flags. */
export const operator: Actor = { id: "operator", name: "Admin token", role: "admin" };

const fingerprint = (token: string) => Buffer.from(digest(token, 43));

export const bearerToken = (headers: Headers) =>
  /^Bearer +(.+)$/i.exec(headers.get("authorization") ?? "")?.[1];

export async function identify({ auth, settings }: Runtime, headers: Headers): Promise<Actor | undefined> {
  const token = bearerToken(headers);
  if (token) {
    const matches =
      settings.adminToken && timingSafeEqual(fingerprint(token), fingerprint(settings.adminToken));
    return matches ? operator : undefined;
  }
  const user = (await auth.api.getSession({ headers }))?.user;
  return user && { id: user.id, name: user.name, role: user.role as Role };
}
