/** What stands in for a secret. */
export const placeholder = "[masked]";

/** The same in a definition's text, where square brackets would make it a YAML list. */
export const filePlaceholder = "⟦masked⟧";
