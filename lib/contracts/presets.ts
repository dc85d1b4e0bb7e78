import type { Rule } from "./rules";

const secretFiles = ["*.env", "*.env.*", "*.pem", "*.key", "*.p12", "*id_rsa*", "*id_ed25519*"];

const on = (actions: string[], patterns: string[], effect: Rule["effect"]) =>
  actions.flatMap((action) => patterns.map((pattern): Rule => ({ action, pattern, effect })));

export const presets = {
  ask: {
    label: "Ask before shell and edits",
    note: "Commands and file changes come to the inbox. Exceptions that you have allowed stay allowed.",
    rules: on(["bash", "edit"], ["*"], "ask"),
  },
  "read-only": {
    label: "Read-only",
    note: "No file changes, and no shell, since a command can write too.",
    rules: on(["bash", "edit"], ["*"], "deny"),
  },
  secrets: {
    label: "Protect .env files and keys",
    note: "They can be neither read nor edited. A shell command or a search can still show them.",
    rules: on(["read", "edit"], secretFiles, "deny"),
  },
};

export type PresetName = keyof typeof presets;
export const presetNames = Object.keys(presets) as PresetName[];
