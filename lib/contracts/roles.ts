export const roles = ["viewer", "member", "admin"] as const;
export type Role = (typeof roles)[number];

const viewer = [
  "account:read",
  "account:edit",
  "servers:read",
  "servers:edit-own",
  "sessions:read",
  "requests:read",
  "stats:read",
  "definitions:read",
  "shares:read",
  "shares:comment",
] as const;
const member = [
  ...viewer,
  "requests:answer",
  "sessions:steer",
  "servers:connect",
  "definitions:edit",
  "shares:create",
  "people:read",
] as const;
const admin = [
  ...member,
  "servers:manage",
  "people:manage",
  "invites:read",
  "audit:read",
  "webhooks:read",
  "webhooks:manage",
  "prices:manage",
  "budgets:manage",
  "shares:manage",
  "metrics:read",
  "retention:read",
  "retention:manage",
] as const;

export type Scope = (typeof admin)[number];

const scopesByRole: Record<Role, readonly Scope[]> = { viewer, member, admin };

export const credentials = ["browser", "full-token", "read-token"] as const;

/** Whoever a query or an action is carried out for. */
export interface Actor {
  id: string;
  name: string;
  role: Role;
  credential: (typeof credentials)[number];
}

/** The server enforces this table; pages read it only to hide controls. */
export function hasScope({ role, credential }: Actor, scope: Scope): boolean {
  if (credential === "read-token" && !scope.endsWith(":read")) return false;
  // A token that could make tokens or set a password would outlive its own expiry.
  if (credential !== "browser" && scope === "account:edit") return false;
  return scopesByRole[role].includes(scope);
}
