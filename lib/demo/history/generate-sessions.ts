import { dayMs } from "@/lib/contracts/days";
import { createContent, type ToolUse } from "./content";
import { createIdMaker, type GeneratedMessage, type GeneratedSession } from "./opencode-tables";
import type { Random } from "./random";
import { followUps, models, nouns, remarks, tasks, thoughts } from "./vocabulary";

type Project = GeneratedSession["project"];

export interface HistoryShape {
  sessions: number;
  /** One session gets this many messages. */
  longest?: number;
  /** That session's last edit changes this many lines. */
  hugeEditLines?: number;
}

interface Plan {
  project: Project;
  title: string;
  topic: string;
  createdAt: number;
  length: number;
  parentId: string | null;
  hugeEditLines?: number;
}

const days = 90;
const meanMessages = 40;
const maxStepMs = 20_000;

export const longSessionTitle = "Rewrite the order pipeline";
export const longSessionEnding = "That completes the rewrite.";

/** Sessions over the last 90 days: mostly short, some with subagents, fewer at weekends and more of late. */
export function* generateSessions(
  random: Random,
  projects: Project[],
  shape: HistoryShape,
): Generator<GeneratedSession> {
  const { between, chance, favour, pick } = random;
  const content = createContent(random);
  const makeId = createIdMaker(random);
  const now = Date.now();
  let remaining = shape.sessions;

  function toolPart({ tool, ...state }: ToolUse, at: number, mayFail: boolean) {
    const time = { start: at, end: at + (tool === "bash" ? between(400, 1900) : between(5, 120)) };
    return {
      type: "tool",
      tool,
      callID: `call_${between(0, 2 ** 31)}`,
      state:
        mayFail && chance(tool === "edit" ? 0.06 : 0.015)
          ? { status: "error", time, input: state.input, error: "No such file or directory." }
          : { status: "completed", title: tool, time, ...state },
    };
  }

  function* build(plan: Plan, id = makeId("ses", plan.createdAt)): Generator<GeneratedSession> {
    const { project, topic, length, parentId } = plan;
    const { providerID, modelID, ...price } = favour(models);
    const agent = parentId ? "explore" : chance(0.15) ? "plan" : "build";
    const about = (sentences: string[]) => pick(sentences).replace("#", topic);
    const messages: GeneratedMessage[] = [];
    const children: [Plan, string][] = [];
    let promptId: string | undefined;

    function delegate(at: number): ToolUse {
      remaining--;
      const title = `Find every use of the ${pick(nouns)} helper`;
      const sessionId = makeId("ses", at);
      children.push([
        { project, topic, title, createdAt: at, length: between(3, 30), parentId: id },
        sessionId,
      ]);
      const input = { description: title, prompt: `${title}.`, subagent_type: "explore" };
      return { tool: "task", input, output: content.answer(topic), metadata: { sessionId } };
    }

    function modelCall(
      at: number,
      endsTurn: boolean,
      tool?: ToolUse,
    ): Pick<GeneratedMessage, "info" | "parts"> {
      const reasons = chance(0.3);
      const cache = { read: Math.min(150_000, 9000 + messages.length * 900), write: between(0, 1500) };
      const tokens = {
        input: between(50, 2500),
        output: between(40, 700),
        reasoning: reasons ? between(50, 600) : 0,
        cache,
      };
      const billedInput = tokens.input + cache.read / 10 + cache.write * 1.25;
      const cost =
        Math.round(billedInput * price.input + (tokens.output + tokens.reasoning) * price.output) / 1e6;
      const finish = endsTurn ? "stop" : "tool-calls";
      const prose = (type: string, text: string) => ({ type, text, time: { start: at, end: at + 900 } });
      const path = { cwd: project.directory, root: project.directory };
      const time = { created: at, completed: at + 2000 };
      return {
        info: {
          role: "assistant",
          time,
          parentID: promptId,
          modelID,
          providerID,
          mode: agent,
          agent,
          path,
          cost,
          tokens,
          finish,
        },
        parts: [
          { type: "step-start" },
          ...(reasons ? [prose("reasoning", about(thoughts))] : []),
          ...(endsTurn || chance(0.3)
            ? [prose("text", endsTurn ? content.answer(topic) : about(remarks))]
            : []),
          ...(endsTurn ? [] : [toolPart(tool ?? content.toolUse(project.directory, topic), at, !tool)]),
          { type: "step-finish", reason: finish, cost, tokens },
        ],
      };
    }

    for (let at = plan.createdAt; messages.length < length; at += between(3000, maxStepMs)) {
      const messageId = makeId("msg", at);
      const left = length - messages.length;
      if (!promptId) {
        const text = messages.length === 0 ? plan.title : about(followUps);
        const info = { role: "user", time: { created: at }, agent, model: { providerID, modelID } } as const;
        messages.push({ id: messageId, at, info, parts: [{ type: "text", text }] });
        promptId = messageId;
        continue;
      }
      const endsTurn = left === 1 || (left > 3 && chance(0.12));
      const delegates = !endsTurn && !parentId && remaining > 0 && children.length < 3 && chance(0.005);
      const huge =
        left === 2 && plan.hugeEditLines
          ? content.edit(project.directory, topic, plan.hugeEditLines)
          : undefined;
      messages.push({
        id: messageId,
        at,
        ...modelCall(at, endsTurn, huge ?? (delegates ? delegate(at) : undefined)),
      });
      if (endsTurn) promptId = undefined;
    }

    const last = messages.at(-1);
    if (plan.title === longSessionTitle) last?.parts.splice(-1, 0, { type: "text", text: longSessionEnding });
    else if (last && chance(0.03)) {
      last.info.error = {
        name: "APIError",
        data: { message: "The provider is overloaded.", isRetryable: true },
      };
    }
    yield { id, parentId, project, title: plan.title, createdAt: plan.createdAt, messages };
    for (const [child, childId] of children) yield* build(child, childId);
  }

  /** Early enough for the session, subagents included, to be over by now. */
  function startTime(length: number): number {
    const daysAgo = Math.min(between(0, days - 1), chance(0.4) ? between(0, days - 1) : days);
    const start = now - daysAgo * dayMs - between(0, dayMs / 3) - (length + 30) * maxStepMs;
    const isWeekend = new Date(start).getDay() % 6 === 0;
    return isWeekend && daysAgo > 0 && chance(0.7) ? startTime(length) : start;
  }

  for (let longest = shape.longest; remaining-- > 0; longest = undefined) {
    const topic = pick(nouns);
    const length = longest ?? Math.min(600, 1 + random.heavyTailed(meanMessages + 2));
    const title = longest ? longSessionTitle : pick(tasks).replace("#", topic);
    const hugeEditLines = longest && shape.hugeEditLines;
    yield* build({
      project: favour(projects),
      topic,
      title,
      length,
      createdAt: startTime(length),
      parentId: null,
      hugeEditLines,
    });
  }
}
