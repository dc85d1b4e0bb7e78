import { setTimeout as sleep } from "node:timers/promises";
import { isAppError } from "@/lib/contracts/errors";
import { type RequestContent, requestContentSchema } from "@/lib/contracts/requests";
import { findDecidingRule } from "@/lib/contracts/rules";
import type { MessageContent, ToolPart } from "@/lib/contracts/transcript";
import { assessCall } from "../assessment/assess-call";
import type { Masker } from "../masking/masker";
import type { RawAdapter, RawRequest, RemoteRequest, Surroundings } from "./adapter";
import { readMessage } from "./messages";
import { optionalText } from "./shared-shapes";
import { readToolCall } from "./waiting";

const messagesBack = 4;
const saidLength = 600;
const argumentRetriesMs = [5, 20, 100, 400];

/** The last thing said in this turn, up to the call that asks. */
function findSaid(messages: MessageContent[], callId: string | undefined): string | undefined {
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === "user") + 1);
  const parts = turn.flatMap((message) => message.parts);
  const end = parts.findLastIndex(({ id }) => id === callId);
  const said = parts
    .slice(0, end < 0 ? undefined : end)
    .findLast((part) => part.type === "text" && part.text.trim());
  return said?.type === "text" ? said.text.trim() : undefined;
}

/** A model can give two calls one id, and a plugin can rewrite arguments. The stored call is then not what will run. */
function isWhatAsks(tool: ToolPart | undefined, { stated = {} }: RawRequest): boolean {
  return (
    tool?.status !== "preparing" &&
    Object.entries(stated).every(([name, value]) => value === undefined || value === tool?.input[name])
  );
}

async function readTurn(raw: RawAdapter, request: RawRequest) {
  const { session, call } = request;
  const newest = (await raw.listMessages(session.id, { limit: messagesBack })).messages;
  const upToCall = call ? newest.slice(0, newest.findIndex(({ id }) => id === call.messageId) + 1) : newest;
  const messages = upToCall.map(({ body }) => readMessage(raw.dialect, body));
  const part = messages.at(-1)?.parts.find(({ id }) => id === call?.callId);
  let tool = part?.type === "tool" ? part : await readToolCall(raw, request);
  // The request can overtake the storing of its call's arguments.
  for (const delayMs of argumentRetriesMs) {
    if (!call || (tool && tool.status !== "preparing")) break;
    tool = await sleep(delayMs).then(() => readToolCall(raw, request));
  }
  return {
    tool: isWhatAsks(tool, request) ? tool : undefined,
    agent: messages.at(-1)?.agent,
    said: findSaid(messages, call?.callId),
  };
}

function findRules({ content, resources }: RawRequest, surroundings: Surroundings, agent = "") {
  const rules = [
    ...(surroundings.rulesByAgent[agent] ?? []).map((rule) => ({ ...rule, source: "agent" as const })),
    ...surroundings.sessionRules.map((rule) => ({ ...rule, source: "session" as const })),
  ];
  const deciding = new Set(resources.map((resource) => findDecidingRule(rules, content.action, resource)));
  return [...deciding].flatMap((rule) =>
    rule?.effect === "ask" ? { action: rule.action, pattern: rule.pattern, source: rule.source } : [],
  );
}

/** A shell request may list only sub-commands, without the `cd` or the loop around them. */
function withArguments(content: RequestContent, tool: ToolPart | undefined): RequestContent {
  if (content.kind !== "permission" || !tool) return content;
  const command = content.action === "bash" && tool.name === "bash" && optionalText(tool.input.command);
  return { ...content, summary: command || content.summary, input: tool.input };
}

/** Everyone's inbox takes a request's shape for granted. */
function asReadable(content: RequestContent): RequestContent {
  if (requestContentSchema.safeParse(content).success) return content;
  return { kind: "unreadable", action: "unknown", summary: JSON.stringify(content, null, 2) };
}

/** A request must show even if the server refuses what surrounds it, but no grant answers it then. */
const unlessRefused = <Answer>(lookup: Promise<Answer>) =>
  lookup.catch((error) => (isAppError(error, "unreachable") ? Promise.reject(error) : undefined));

/** Adds what a person needs to decide and what a grant is matched against, and only then masks. */
export async function completeRequest(
  raw: RawAdapter,
  masker: Masker,
  request: RawRequest,
): Promise<RemoteRequest> {
  const { id, session, call, resources } = request;
  const stated = asReadable(request.content);
  const [{ tool, agent, said } = {}, surroundings] = await Promise.all([
    unlessRefused(readTurn(raw, request)),
    stated.kind === "permission" ? unlessRefused(raw.readSurroundings(session)) : undefined,
  ]);
  const whole = withArguments(stated, tool);
  const content = masker.json(structuredClone(whole));
  const holdsSecret = JSON.stringify(content) !== JSON.stringify(whole);
  const maskedSaid = said && masker.text(said);
  content.said =
    maskedSaid && (maskedSaid.length > saidLength ? `…${maskedSaid.slice(-saidLength)}` : maskedSaid);
  const completed = { id, session, call, content, agent: agent ?? null, startedAt: tool?.startedAt ?? null };

  if (surroundings) content.rules = masker.json(findRules(request, surroundings, agent));
  if (!surroundings || !tool) {
    if (content.kind === "permission" && call) content.risks = ["not-checked"];
    return { ...completed, claim: null };
  }
  const { action } = whole;
  const { checkout } = surroundings;
  const asked = {
    action,
    resources,
    tool: tool.name,
    input: tool.input,
    directory: session.directory,
    checkout,
  };
  const { risks, ...reach } = assessCall(asked, holdsSecret);
  // A model words these anew each time, and they change nothing about what a command does.
  const input =
    tool.name === "bash" ? { ...tool.input, description: undefined, timeout: undefined } : tool.input;
  const fingerprint = masker.fingerprint(
    JSON.stringify({
      ...asked,
      input: Object.entries(input)
        .filter(([, value]) => value !== undefined)
        .sort(),
    }),
  );
  return { ...completed, content: { ...content, risks }, claim: { ...reach, checkout, fingerprint } };
}
