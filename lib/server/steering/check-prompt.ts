import { AppError } from "@/lib/contracts/errors";
import type { NewPrompt } from "@/lib/contracts/steering";
import { keyOf, mergeGroup } from "../definitions/survey";
import type { Prompt, Steering } from "../opencode/steering";
import type { Loaded } from "../opencode/workspace";
import { checkArguments } from "./check-arguments";
import { choicesAt, type InspectedSite } from "./choices";

type Stance = Awaited<ReturnType<Steering["readStance"]>>;

export interface Checked extends Pick<Prompt, "text" | "command"> {
  /** opencode 2 hands such a command straight to a subagent. */
  leavesNoMessage?: boolean;
}

const commandPattern = /^\/(\S+)(.*)$/s;

/** A plain prompt goes without a look at the server's agents, models and commands. */
export const needsInspection = ({ text, agent, model, variant }: NewPrompt) =>
  Boolean(agent ?? model ?? variant) || commandPattern.test(text);

/** opencode accepts any name, and 1.x then keeps a wrong model for later prompts. */
function checkChoices(site: InspectedSite, { agent, model, variant }: NewPrompt): void {
  const { agents, models } = choicesAt(site);
  const found = models.find(({ id }) => id === model);
  if (agent && !agents.some(({ name }) => name === agent))
    throw new AppError("invalid", `There is no agent “${agent}” that a session can run as here.`);
  if (model && !found) throw new AppError("invalid", `There is no model “${model}” here.`);
  if (variant && !found) throw new AppError("invalid", "A variant needs its model to be named too.");
  if (variant && !found?.variants.includes(variant))
    throw new AppError("invalid", `${model} has no variant “${variant}”.`);
}

/** 2.x tells only a command's name and description, so the rest comes from its file. */
function readCommand({ checkout, directory, survey }: InspectedSite, command: Loaded) {
  if (checkout.dialect === 1) return command;
  // A subdirectory may have one of the same name, which is not surveyed.
  if (directory !== checkout.directory) return undefined;
  const saved = mergeGroup(2, survey.layers.get(keyOf("command", command.name)) ?? []);
  if (saved) return saved.description === command.description ? saved : undefined;
  return command.isBuiltIn ? { body: "", agent: undefined, subtask: false } : undefined;
}

function findCommand({ definitions }: InspectedSite, name: string): Loaded | undefined {
  const command = definitions.find((each) => each.kind === "command" && each.name === name);
  // One that reads as a path is just the beginning of a sentence.
  if (command || !/^[\w:-]+$/.test(name)) return command;
  throw new AppError(
    "invalid",
    `There is no command /${name} here. To send this as text, begin with a space.`,
  );
}

/** Refuses what the server would fail on or run unasked, and says what is to be sent. */
export function checkPrompt(site: InspectedSite, prompt: NewPrompt, stance: Stance): Checked {
  checkChoices(site, prompt);
  const [, name, rest = ""] = commandPattern.exec(prompt.text) ?? [];
  const command = name && findCommand(site, name);
  if (!command) return { text: prompt.text };

  const settings = readCommand(site, command);
  const agents = site.definitions.filter(({ kind }) => kind === "agent");
  // Which agent is the default is not told, so where none is named, each must allow it.
  const named = agents.filter((each) => each.name === (settings?.agent ?? prompt.agent ?? stance.agent));
  const candidates =
    named.length > 0 ? named : agents.filter(({ mode, hidden }) => mode !== "subagent" && !hidden);
  const text = rest.trim();
  checkArguments(
    {
      name: command.name,
      template: settings?.body,
      ruleSets: candidates.map(({ rules }) => [...rules, ...stance.rules]),
      agents: agents.map((each) => each.name),
      dialect: site.checkout.dialect,
      directory: site.checkout.directory,
      home: site.home,
      mentionsFrom: site.mentionsFrom,
    },
    text,
  );
  const isDelegated = settings?.subtask ?? named[0]?.mode === "subagent";
  return { text, command: command.name, leavesNoMessage: isDelegated && site.checkout.dialect === 2 };
}
