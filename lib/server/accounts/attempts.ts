import { AppError } from "@/lib/contracts/errors";

const windowMs = 5 * 60_000;
const limits = { oneAccount: 10, allAccounts: 300 };

export interface Attempts {
  /** Counts a sign-in attempt, or refuses it. Returns the function to call if it succeeds. */
  begin(email: string): () => void;
  /** For an account that has just been recovered. */
  forgive(email: string): void;
}

/** By account rather than by address, which a proxy hides and a client can forge. */
export function createAttempts(now = Date.now): Attempts {
  const unsuccessful = new Set<{ email: string; at: number }>();
  return {
    forgive(email) {
      for (const attempt of unsuccessful) if (attempt.email === email) unsuccessful.delete(attempt);
    },
    begin(email) {
      for (const attempt of unsuccessful) if (attempt.at <= now() - windowMs) unsuccessful.delete(attempt);
      const own = [...unsuccessful].filter((attempt) => attempt.email === email);
      if (own.length >= limits.oneAccount || unsuccessful.size >= limits.allAccounts) {
        throw new AppError("rate_limited", "Too many failed sign-ins; try again in five minutes.");
      }
      const attempt = { email, at: now() };
      unsuccessful.add(attempt);
      return () => void unsuccessful.delete(attempt);
    },
  };
}
