import { AppError } from "@/lib/contracts/errors";
import { type Actor, hasScope, type Scope } from "@/lib/contracts/roles";

export function requireScope(actor: Actor, scope: Scope): void {
  if (hasScope(actor, scope)) return;
  if (!hasScope({ ...actor, credential: "browser" }, scope)) {
    throw new AppError("forbidden", `Your role, ${actor.role}, does not allow this.`);
  }
  throw new AppError(
    "forbidden",
    actor.credential === "read-token" ? "This token is read-only." : "This needs a sign-in, not a token.",
  );
}
