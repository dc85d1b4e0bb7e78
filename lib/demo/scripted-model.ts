import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

/** In opencode 1's words; the model translates for opencode 2. */
export interface ToolCall {
  name: string;
  input: Record<string, unknown>;
  /** Unique by default. */
  id?: string;
}

/** One model call. */
export interface Step {
  reasoning?: string;
  /** An iterable streams each piece as it yields, which lets a test hold an answer half-way. */
  text?: string | AsyncIterable<string>;
  tools?: ToolCall[];
  /** The pause after each word. */
  paceMs?: number;
  fail?: { status: number; message: string };
}

interface ChatRequest {
  messages: { role: string; content: unknown }[];
  tools?: { function: { name: string } }[];
}

export interface ScriptedModel {
  baseUrl: string;
  /** Answers this prompt with these steps, one per call. */
  script(prompt: string, steps: Step[]): void;
  /** Everything sent with the latest call for this prompt, as text. */
  heard(prompt: string): string;
  close(): Promise<void>;
}

export const bash = (command: string): ToolCall => ({ name: "bash", input: { command } });
export const read = (filePath: string): ToolCall => ({ name: "read", input: { filePath } });
export const task = (description: string, prompt: string): ToolCall => ({
  name: "task",
  input: { description, prompt, subagent_type: "general" },
});

export const pricePerMillion = { input: 3, output: 15, cacheRead: 0.3 };
const usage = {
  prompt_tokens: 1000,
  completion_tokens: 100,
  prompt_tokens_details: { cached_tokens: 400 },
  completion_tokens_details: { reasoning_tokens: 20 },
};
/** What opencode makes of that usage at those prices. */
export const costPerCall = 0.00342;

// Calls without tools ask for a title or a compaction. 2.x takes a summary only with this heading.
const title: Step = { text: "Scripted session" };
const summary: Step = { text: "## Objective\n- Carry on with the task." };

const renamedInV2: Record<string, string> = {
  bash: "shell",
  task: "subagent",
  filePath: "path",
  subagent_type: "agent",
};

function inV2Words({ name, input, id }: ToolCall): ToolCall {
  const renamed = Object.entries(input).map(([key, value]) => [renamedInV2[key] ?? key, value]);
  return { name: renamedInV2[name] ?? name, input: Object.fromEntries(renamed), id };
}

function textOf(content: unknown): string {
  return Array.isArray(content) ? content.map((part) => part.text ?? "").join("\n") : String(content ?? "");
}

async function stream(response: ServerResponse, step: Step, nextCallId: () => string): Promise<void> {
  const send = (delta: object, ending: object = {}, rest: object = {}) =>
    response.write(
      `data: ${JSON.stringify({ id: "scripted", choices: [{ index: 0, delta, ...ending }], ...rest })}\n\n`,
    );

  async function write(field: string, text: Step["text"] = ""): Promise<void> {
    const pieces = typeof text !== "string" ? text : step.paceMs ? text.split(/(?<=\s)/) : [text];
    for await (const piece of pieces) {
      if (response.destroyed) return;
      if (piece) send({ [field]: piece });
      if (step.paceMs) await sleep(step.paceMs);
    }
  }

  response.writeHead(200, { "content-type": "text/event-stream" });
  await write("reasoning_content", step.reasoning);
  await write("content", step.text);
  const calls = (step.tools ?? []).map(({ name, input, id = nextCallId() }, index) => ({
    index,
    id,
    type: "function",
    function: { name, arguments: JSON.stringify(input) },
  }));
  if (calls.length > 0) send({ tool_calls: calls });
  send({}, { finish_reason: calls.length > 0 ? "tool_calls" : "stop" }, { usage });
  response.end("data: [DONE]\n\n");
}

/** An OpenAI-compatible model on loopback that says what it is told to. */
export async function startScriptedModel(): Promise<ScriptedModel> {
  const scripts = new Map<string, Step[]>();
  const heard = new Map<string, string>();
  let callCount = 0;

  function chooseStep({ messages, tools }: ChatRequest): Step {
    if (textOf(messages.at(-1)?.content).includes("## Objective")) return summary;
    if (!tools?.length) return title;
    // opencode adds reminders as user messages, so the prompt need not be the last one.
    for (const [index, { role, content }] of [...messages.entries()].reverse()) {
      const prompt =
        role === "user" && [...scripts.keys()].findLast((each) => textOf(content).includes(each));
      if (!prompt) continue;
      heard.set(prompt, JSON.stringify(messages));
      const stepsTaken = messages.slice(index).filter((message) => message.role === "assistant").length;
      const step = scripts.get(prompt)?.[stepsTaken] ?? { text: "Done." };
      const isV2 = tools.some((tool) => tool.function.name === "shell");
      return isV2 ? { ...step, tools: step.tools?.map(inV2Words) } : step;
    }
    return { text: "This model only follows a script, and has none for that prompt." };
  }

  const server = createServer(async (request, response) => {
    try {
      const step = chooseStep((await json(request)) as ChatRequest);
      if (!step.fail) return await stream(response, step, () => `call_${++callCount}`);
      response.writeHead(step.fail.status, { "content-type": "application/json" });
      response.end(JSON.stringify({ error: { message: step.fail.message } }));
    } catch {
      response.destroy();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    script: (prompt, steps) => void scripts.set(prompt, steps),
    heard: (prompt) => heard.get(prompt) ?? "",
    async close() {
      server.close().closeAllConnections();
    },
  };
}
