import type { Rule } from "@/lib/contracts/rules";

// All that a person can make a session do. No field here can carry a rule, a path to attach or a shell command
// of the sender's own, each of which opencode would accept without asking.

export interface Prompt {
  /** The sender's. A server that can tell takes a prompt of one id only once. */
  id: string;
  /** With `command`, its arguments, which must have passed `checkArguments`. */
  text: string;
  command?: string;
  images: { name: string; mime: string; base64: string }[];
  /** What is left out stays as the session has it. */
  agent?: string;
  model?: ModelChoice;
}

export interface ModelChoice {
  /** `provider/model`. */
  id: string;
  variant?: string;
}

/** Each resolves once the server has accepted it, which may be long before it is done. Ids are opencode's. */
export interface Steering {
  createSession(directory: string): Promise<string>;
  prompt(sessionId: string, prompt: Prompt): Promise<void>;
  stop(sessionId: string): Promise<void>;
  /** Copies the messages before this one, or all of them, and the session's own rules. */
  fork(sessionId: string, before?: string): Promise<string>;
  /** Takes back this prompt and all after it, and restores the files. */
  undo(sessionId: string, messageId: string): Promise<void>;
  redo(sessionId: string): Promise<void>;
  compact(sessionId: string): Promise<void>;
  edit(sessionId: string, change: { title?: string; archived?: boolean }): Promise<void>;
  remove(sessionId: string): Promise<void>;
  /** The agent that a prompt gets if it names none, and the rules that follow the agent's. */
  readStance(sessionId: string): Promise<{ agent: string | undefined; rules: Rule[] }>;
}

/** Only the first slash divides: a model's own id can hold more. */
export function splitModel(id: string): { providerID: string; id: string } {
  const [providerID = "", ...rest] = id.split("/");
  return { providerID, id: rest.join("/") };
}

export const dataUrlOf = ({ mime, base64 }: Prompt["images"][number]) => `data:${mime};base64,${base64}`;
