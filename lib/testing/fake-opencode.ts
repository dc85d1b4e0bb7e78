import type { ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { startFakeServer } from "./faulty-network";
import type { Scratch } from "./scratch";

const began = Date.UTC(2026, 5);

export const fakeSession = (id: string, more = {}) => ({
  ...{ id, title: id, projectID: "global", directory: "/fake" },
  time: { created: began, updated: began },
  ...more,
});

/** A finished answer that ran one command and cost a cent. */
export const fakeAnswer = (
  id: string,
  output: string,
  more = {},
  time = { start: began, end: began + 5 },
) => ({
  info: {
    ...{ id, role: "assistant", agent: "build", providerID: "fake", modelID: "m", cost: 0.01 },
    tokens: { input: 10, output: 1, reasoning: 0, cache: { read: 0, write: 0 } },
    time: { created: began, completed: began + 10 },
    ...more,
  },
  parts: [
    { id, type: "tool", tool: "bash", callID: id, state: { status: "completed", input: {}, output, time } },
  ],
});

export const frameOf = (type: string, properties = {}) =>
  `data: ${JSON.stringify({ directory: "/fake", payload: { type, properties } })}\n\n`;

/** Writes as fast as the other end reads, until that hangs up. */
export const pour = (response: ServerResponse, pieces: Iterable<string>, end = true) =>
  pipeline(pieces, response, { end }).catch(() => {});

export function* repeated(piece: (index: number) => string, times = Infinity) {
  for (let index = 0; index < times; index++) yield piece(index);
}

/** Just enough of opencode 1 to be synced, for the faults that a real one cannot be made to show. */
export async function startFakeOpencode(scratch: Scratch) {
  const fake = {
    url: "",
    sessions: [fakeSession("ses_1")] as object[],
    /** By session, oldest first. */
    messages: {} as Record<string, object[]>,
    /** By path. One takes the place of the usual answer; that of the stream runs after its greeting. */
    faults: {} as Record<string, (response: ServerResponse) => unknown>,
    stream: undefined as ServerResponse | undefined,
  };

  function answerTo({ pathname, searchParams }: URL, response: ServerResponse): unknown {
    if (pathname === "/global/health") return { healthy: true, version: "1.19.5" };
    if (pathname === "/experimental/session") return fake.sessions;
    if (pathname === "/session/status") return {};
    const [, id, rest] = /^\/session\/(\w+)(.*)/.exec(pathname) ?? [];
    if (!id) return [];
    if (rest === "") return fake.sessions.find((session) => session.id === id);
    if (rest !== "/message") return undefined;
    const all = fake.messages[id] ?? [];
    const end = Number(searchParams.get("before") ?? all.length);
    const start = Math.max(0, end - Number(searchParams.get("limit")));
    if (start > 0) response.setHeader("x-next-cursor", start);
    return all.slice(start, end);
  }

  fake.url = await startFakeServer(scratch, (request, response) => {
    const url = new URL(request.url, fake.url);
    const fault = fake.faults[url.pathname];
    if (url.pathname === "/global/event") {
      response.setHeader("content-type", "text/event-stream").write(frameOf("server.connected"));
      fake.stream = response;
      if (fault) return fault(response);
      const heartbeat = setInterval(() => response.write(frameOf("server.heartbeat")), 10_000);
      return response.on("close", () => clearInterval(heartbeat));
    }
    response.setHeader("content-type", "application/json");
    if (fault) return fault(response);
    const answer = answerTo(url, response);
    response.statusCode = answer ? 200 : 404;
    response.end(JSON.stringify(answer));
  });
  return fake;
}
