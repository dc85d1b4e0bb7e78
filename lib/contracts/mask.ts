/** What stands in for a secret. */
export const placeholder = "[masked]";
