import { AppError } from "@/lib/contracts/errors";
import { type Actor, hasScope, type Scope } from "@/lib/contracts/roles";

export function requireScope(actor: Actor, scope: Scope): void {
  if (!hasScope(actor, scope))
    throw new AppError("forbidden", `Your role, ${actor.role}, does not allow this.`);
}
