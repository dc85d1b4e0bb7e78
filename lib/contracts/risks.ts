/** What a request is flagged for. A flag is a reason to look twice; no flag is no proof of safety. */
export const riskLabels = {
  "recursive-delete": "Deletes recursively",
  "force-push": "Force push",
  "discards-work": "Discards work",
  "runs-download": "Runs a download",
  credentials: "Touches credentials",
  "writes-outside": "Writes outside the project",
  "own-config": "Touches opencode's own config",
  "as-root": "Runs as another user",
  "hidden-characters": "Has invisible characters",
  "not-checked": "Could not be checked",
} as const;

export type Risk = keyof typeof riskLabels;

export const riskNames = Object.keys(riskLabels) as Risk[];

/** Control, format and odd space characters, which can hide or reorder what is read. Tab and newline are ordinary. */
export const deceptiveCharacter = /((?![\t\n ])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}])/u;

export const codePointOf = (character: string) =>
  `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;

/** For plain text, where they cannot be marked. */
export const spellOut = (text: string) =>
  text.replace(new RegExp(deceptiveCharacter, "gu"), (each) => `‹${codePointOf(each)}›`);
