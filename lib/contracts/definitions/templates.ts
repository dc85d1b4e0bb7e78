import { emptyConfig } from "./edit-config";
import type { Kind } from "./paths";

export interface Template {
  id: string;
  label: string;
  note: string;
  textFor(name: string): string;
}

const lines = (...text: string[]) => `${text.join("\n")}\n`;

// All in 1.x's format, which both versions load. None allows anything, so none loosens a project's own rules.
export const templates: Record<Kind, Template[]> = {
  agent: [
    {
      id: "reviewer",
      label: "Reviewer",
      note: "A subagent that reads and reports, and changes nothing.",
      textFor: () =>
        lines(
          "---",
          "description: Reviews a change and reports what is wrong with it",
          "mode: subagent",
          "permission:",
          "  edit: deny",
          "  bash: deny",
          "---",
          "Review the change that you are given. Look for wrong results, lost data and missing tests.",
          "",
          "Name the file and line of each finding, and put the most serious first.",
        ),
    },
    {
      id: "careful",
      label: "Careful builder",
      note: "A primary agent that asks before commands, and never pushes.",
      textFor: () =>
        lines(
          "---",
          "description: Makes changes in small steps and asks before it runs anything",
          "mode: primary",
          "permission:",
          "  bash:",
          '    "*": ask',
          '    "git push *": deny',
          "---",
          "Work in small steps, and run the tests after each. Say what you changed and why.",
        ),
    },
    {
      id: "blank",
      label: "Blank",
      note: "Only a mode.",
      textFor: () => lines("---", "mode: subagent", "---"),
    },
  ],
  command: [
    {
      id: "explain",
      label: "With arguments",
      note: "Passes on what is typed after the command.",
      textFor: () =>
        lines(
          "---",
          "description: Explain a part of the code",
          "---",
          "Explain $ARGUMENTS: what it does, who calls it and what could go wrong.",
        ),
    },
    {
      id: "summarise",
      label: "With a command's output",
      note: "Runs git, and hands the result to a subagent.",
      textFor: () =>
        lines(
          "---",
          "description: Summarise the recent commits",
          "subtask: true",
          "---",
          "Summarise these commits for the team:",
          "",
          "!`git log --oneline -20`",
        ),
    },
    { id: "blank", label: "Blank", note: "Only the arguments.", textFor: () => lines("$ARGUMENTS") },
  ],
  skill: [
    {
      id: "steps",
      label: "Steps",
      note: "Instructions that an agent loads when a task calls for them.",
      textFor: (name) =>
        lines(
          "---",
          `name: ${JSON.stringify(name)}`,
          "description: Say here when an agent should use this skill",
          "---",
          "## Steps",
          "",
          "1. ",
        ),
    },
  ],
  config: [{ id: "empty", label: "Empty", note: "No settings yet.", textFor: () => emptyConfig }],
  text: [
    {
      id: "system-prompt",
      label: "System prompt",
      note: "Replaces opencode's own opening for the models that match.",
      textFor: () =>
        lines(
          "---",
          'model: "provider/*"',
          "---",
          "You are a coding agent. Use the tools to do what the user asks, and be brief.",
        ),
    },
  ],
  rules: [
    {
      id: "outline",
      label: "Outline",
      note: "What every agent is told with each prompt.",
      textFor: () => lines("# Working here", "", "## Commands", "", "## Conventions"),
    },
  ],
};
