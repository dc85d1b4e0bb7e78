import { setTimeout as sleep } from "node:timers/promises";
import type { Dialect } from "@/lib/contracts/dialect";
import { bash } from "@/lib/demo/scripted-model";
import { createTransport } from "@/lib/server/opencode/transport";
import type { Agents } from "@/lib/testing/agents";
import { startFakeServer } from "@/lib/testing/faulty-network";
import type { Scratch } from "@/lib/testing/scratch";
import { until } from "@/lib/testing/until";

/** What a server answered on each route, at one moment. */
type Answers = Record<string, string>;

export interface Recording {
  dialect: Dialect;
  before: Answers;
  frames: { atMs: number; data: string; answers?: Answers }[];
  /** Each turn asks once, and then writes its text. */
  texts: string[];
}

const turns = 3;
const thinkingMs = 2500;

function routesOf({ dialect, project }: Agents, id: string): string[] {
  if (dialect === 2) {
    const own = ["", "/message?limit=200", "/permission", "/form"].map((rest) => `/api/session/${id}${rest}`);
    return [
      ...own,
      "/api/info",
      "/api/project",
      "/api/session",
      "/api/session/active",
      `/api/agent?location[directory]=${project}`,
    ];
  }
  const inProject = ["/session/status", "/permission", "/question", "/agent"].map(
    (route) => `${route}?directory=${project}`,
  );
  return [
    ...inProject,
    "/global/health",
    "/experimental/session",
    `/session/${id}`,
    `/session/${id}/message`,
  ];
}

/** A real server's events through a few turns, each with what its routes answered right after it. */
export async function record(agents: Agents): Promise<Recording> {
  const { dialect, driver } = agents;
  // The first prompt in a directory takes seconds.
  const warmUp = await agents.run([{ text: "Ready." }]);
  await until(
    async () => JSON.stringify(await driver.session("GET", warmUp.id, "/message")).includes("Ready."),
    "an answer",
  );
  await agents.remove(warmUp.id);
  const id = await driver.createSession(agents.project, "Replayed");
  const listening = new AbortController();
  const transport = createTransport(agents.connection, listening.signal);
  const readRoute = async (route: string) => [
    route.split("?")[0],
    Buffer.from((await transport.send(route)).body).toString(),
  ];
  const readAll = async (): Promise<Answers> =>
    Object.fromEntries(await Promise.all(routesOf(agents, id).map(readRoute)));

  const recording: Recording = { dialect, before: await readAll(), frames: [], texts: [] };
  const start = performance.now();
  let reading = Promise.resolve();
  let isReadDue = false;
  transport
    .follow(dialect === 1 ? "/global/event" : "/api/event", 60_000, (event) => {
      if (event === undefined) return;
      const frame: Recording["frames"][number] = {
        atMs: performance.now() - start,
        data: JSON.stringify(event),
      };
      recording.frames.push(frame);
      if (isReadDue || frame.data.includes('.delta"')) return;
      isReadDue = true;
      reading = reading.then(async () => {
        isReadDue = false;
        frame.answers = await readAll();
      });
    })
    .catch(() => {});
  await until(async () => recording.frames.length > 0, "the stream");

  for (let turn = 0; turn < turns; turn++) {
    const text = Array.from({ length: 150 }, (_, word) => `word${turn}x${word}`).join(" ");
    recording.texts.push(text);
    await driver.prompt(id, agents.promptFor([{ tools: [bash(`echo ${turn}`)] }, { text, paceMs: 30 }]));
    await until(async () => (await agents.listPending(id)).length > 0, "a request");
    await sleep(thinkingMs);
    for (const request of await agents.listPending(id)) await agents.answerInTerminal(id, request.id);
    await until(async () => !(await agents.isAtWork(id)), "the turn's end");
  }
  await sleep(500);
  await reading;
  listening.abort();
  return recording;
}

function answerOf(
  { dialect }: Recording,
  answers: Answers,
  { pathname, searchParams }: URL,
): string | undefined {
  const [, listRoute, messageId] = /^(.*\/message)(?:\/(.+))?$/.exec(pathname) ?? [];
  if (!listRoute) return answers[pathname];
  const listed = JSON.parse(answers[listRoute] ?? "");
  const limit = Number(searchParams.get("limit"));
  const all: { id?: string; info?: { id: string } }[] = dialect === 1 ? listed : listed.data;
  const found = all.find((message) => (message.info ?? message).id === messageId);
  if (messageId) return found && JSON.stringify(dialect === 1 ? found : { data: found });
  return JSON.stringify(dialect === 1 ? all.slice(-limit) : { ...listed, data: all.slice(0, limit) });
}

/** A server that plays a recording at its own pace, under ids of its own. */
export async function startReplay(scratch: Scratch, recording: Recording, name: string) {
  const renamed = (text: string) => text.replace(/\b(ses|msg|prt|per)_/g, `$1_${name}`);
  const streams = new Set<NodeJS.WritableStream>();
  const [opening, ...frames] = recording.frames;
  let answers = recording.before;

  const url = await startFakeServer(scratch, (request, response) => {
    const asked = new URL((request.url ?? "").replaceAll(`_${name}`, "_"), "http://replay");
    if (asked.pathname.endsWith("/event")) {
      response.writeHead(200, { "content-type": "text/event-stream" }).write(`data: ${opening?.data}\n\n`);
      const heartbeat = setInterval(() => response.write(":\n\n"), 10_000);
      streams.add(response.on("close", () => clearInterval(heartbeat)));
      return;
    }
    const answer = answerOf(recording, answers, asked);
    response
      .writeHead(answer ? 200 : 404, { "content-type": "application/json" })
      .end(answer && renamed(answer));
  });

  async function play(): Promise<void> {
    const start = performance.now();
    for (const frame of frames) {
      const waitMs = frame.atMs - (performance.now() - start);
      if (waitMs > 1) await sleep(waitMs);
      answers = frame.answers ?? answers;
      for (const stream of streams) stream.write(`data: ${renamed(frame.data)}\n\n`);
    }
  }
  return { url, play, reconnections: () => streams.size - 1 };
}
