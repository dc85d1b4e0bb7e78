// Apart from the schemas so that a page can list these without loading zod.
export const sessionStates = ["waiting", "running", "idle", "failed", "gone"] as const;
export type SessionState = (typeof sessionStates)[number];

export const sessionSorts = ["updated", "created", "cost"] as const;
