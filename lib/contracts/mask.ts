/** What stands in for a secret. */
export const placeholder = "[masked]";

/** The same in a definition's text, where square brackets would make it a YAML list. The tag tells secrets apart. */
export const filePlaceholder = (tag: string) => `⟦masked ${tag}⟧`;

export const anyPlaceholder = /\[masked\]|⟦masked/;
