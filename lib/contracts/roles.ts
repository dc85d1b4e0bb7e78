export const roles = ["viewer", "member", "admin"] as const;
export type Role = (typeof roles)[number];

const viewer = ["account:read", "servers:read", "sessions:read", "requests:read", "stats:read"] as const;
const member = [...viewer, "requests:answer", "sessions:steer", "servers:edit-own"] as const;
const admin = [...member, "servers:manage"] as const;

export type Scope = (typeof admin)[number];

const scopesByRole: Record<Role, readonly Scope[]> = { viewer, member, admin };

/** Whoever a query or an action is carried out for. */
export interface Actor {
  id: string;
  name: string;
  role: Role;
}

/** The server enforces this table; pages read it only to hide controls. */
export function hasScope(actor: Actor, scope: Scope): boolean {
  return scopesByRole[actor.role].includes(scope);
}
