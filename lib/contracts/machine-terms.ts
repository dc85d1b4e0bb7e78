import { AppError } from "./errors";

/** What a connected machine lets Wheelhouse do, each level including those before it. */
export const acceptLevels = ["watch", "approvals", "everything"] as const;
export type AcceptLevel = (typeof acceptLevels)[number];

export const acceptLabels: Record<AcceptLevel, string> = {
  watch: "can only be watched",
  approvals: "accepts only approvals",
  everything: "accepts everything",
};

interface Accepting {
  name: string;
  /** Null for a server that Wheelhouse reaches by itself. */
  accepts: AcceptLevel | null;
}

export const isAccepted = ({ accepts }: Pick<Accepting, "accepts">, needed: AcceptLevel) =>
  accepts === null || acceptLevels.indexOf(accepts) >= acceptLevels.indexOf(needed);

export function requireAccepted(server: Accepting, needed: AcceptLevel): void {
  if (server.accepts === null || isAccepted(server, needed)) return;
  throw new AppError(
    "forbidden",
    `${server.name} ${acceptLabels[server.accepts]}. Its owner can change that there, with --accept ${needed}.`,
  );
}

/** Rises with any change to what a connector and Wheelhouse send each other. */
export const protocol = 1;

/** How long a poll is held. Proxies commonly give up on a silent request after 30 seconds or more. */
export const pollMs = 10_000;

/** How long Wheelhouse waits for the next poll before it tells people that its calls have failed. */
export const graceMs = 8000;
