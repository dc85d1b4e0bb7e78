import { once } from "node:events";
import { get } from "node:http";
import { startAgents } from "@/lib/testing/agents";
import {
  fakeAnswer,
  fakeSession,
  frameOf,
  pour,
  repeated,
  startFakeOpencode,
} from "@/lib/testing/fake-opencode";
import { adminToken, startWheelhouse } from "@/lib/testing/wheelhouse-process";
import { ask, follow, peakMegabytes } from "./faults-helpers";
import { expect, test } from "./fixtures";

test.skip(process.platform !== "linux", "Peak memory is read from /proc.");

const env = { NODE_OPTIONS: "--max-old-space-size=256" };
const megabyte = "a line of a log\n".repeat(2 ** 16);
const megabyteInJson = JSON.stringify(megabyte).slice(1, -1);
const [events, listing] = ["/global/event", "/experimental/session"];

const flood = (frame) => (response) =>
  pour(
    response,
    repeated((index) => frame(index)),
  );
const endless = (start: string) => (response) =>
  pour(
    response,
    repeated((index) => (index === 0 ? start : "1234567,".repeat(8192))),
  );
const toggle = (index) =>
  frameOf("session.status", { sessionID: "ses_1", status: { type: index % 2 ? "busy" : "idle" } });

const partOf = (partID: string) => ({ sessionID: "ses_1", messageID: "msg_1", partID });
const textStart = (id: string) =>
  frameOf("message.part.updated", { part: { ...partOf(id), id, type: "text", text: "" } });
const textDelta = (id: string, delta: string) => frameOf("message.part.delta", { ...partOf(id), delta });

test("a server that floods or sends garbage is named, holds up no other, and is followed again once it behaves", async ({
  scratch,
}) => {
  const [agents, wheelhouse] = [await startAgents(scratch, 2), await startWheelhouse(scratch, { env })];
  await (await follow(wheelhouse, agents.connection)).shows({ state: "live" });

  const faults = {
    "a flood of changes of state": [events, flood(toggle), "faster than Wheelhouse can follow"],
    "a flood of unknown sessions": [
      events,
      flood((index) => frameOf("session.updated", { info: { id: `ses_x${index}` } })),
      "faster than Wheelhouse can follow",
    ],
    "an event that is not JSON": [
      events,
      (response) => response.write("data: {oops\n\n"),
      "its events in a form",
    ],
    "an endless event": [events, endless("data: ["), "an event of more than 48 MiB"],
    "a list that is not JSON": [listing, (response) => response.end("[{oops"), "an answer in a form"],
    "an endless list": [listing, endless("["), "an answer of more than 48 MiB"],
    "a list of ten million objects": [
      listing,
      (response) => response.end(`[${"{},".repeat(1e7)}{}]`),
      "a million objects",
    ],
    "an endless refusal": [listing, (response) => endless("[")(response.writeHead(500)), "status 500"],
  };
  for (const [name, [path, fault, problem]] of Object.entries(faults)) {
    await test.step(name, async () => {
      const [fake, request] = [await startFakeOpencode(scratch), await ask(agents)];
      fake.faults[path] = fault;
      const server = await follow(wheelhouse, { url: fake.url }, name);
      await request.allowIn(wheelhouse);
      await server.shows({ state: "error", problem: expect.stringContaining(problem) });
      fake.faults = {};
      await server.shows({ state: "live", problem: null });
      expect(wheelhouse.output()).toContain(problem);
    });
  }
  expect(peakMegabytes(wheelhouse)).toBeLessThan(500);
});

test("servers that hang hold up no other, and are followed again once they answer", async ({ scratch }) => {
  const [agents, wheelhouse] = [await startAgents(scratch, 1), await startWheelhouse(scratch, { env })];
  const hangs = [() => {}, (response) => response.write("[")];
  const hung = [];
  for (const path of ["/global/health", listing, "/session/ses_1/message"]) {
    for (const hang of hangs) {
      const fake = await startFakeOpencode(scratch);
      const server = await follow(wheelhouse, { url: fake.url }, `Hung ${hung.length}`);
      await server.shows({ state: "live" });
      const { promise: held, resolve } = Promise.withResolvers();
      fake.sessions[0].time.updated++;
      fake.faults[path] = (response) => resolve(response, hang(response));
      fake.stream.end();
      hung.push({ fake, server, response: await held });
    }
  }
  await (await follow(wheelhouse, agents.connection)).shows({ state: "live" });
  await (await ask(agents)).allowIn(wheelhouse);

  // The first two have ten seconds to answer. The others have a minute, which the next test waits for.
  for (const { fake } of hung) fake.faults = {};
  for (const { response } of hung.slice(2)) response.destroy();
  await expect.poll(() => wheelhouse.output().match(/no answer in time/g)?.length).toBe(2);
  for (const { server } of hung) await server.shows({ state: "live", sessions: { synced: 1 } });
});

test("one transcript that always hangs is unreadable, and its server stays live and counts new sessions", async ({
  scratch,
}) => {
  test.slow();
  const [fake, wheelhouse] = [await startFakeOpencode(scratch), await startWheelhouse(scratch, { env })];
  fake.faults["/session/ses_1/message"] = () => {};
  const server = await follow(wheelhouse, { url: fake.url });
  await server.shows({ state: "syncing", sessions: { total: 1 } });
  const { stream } = fake;
  fake.sessions.push(fakeSession("ses_2", { time: { created: Date.now(), updated: Date.now() } }));

  const status = async () => (await wheelhouse.api("/servers")).items[0];
  await expect
    .poll(status, { timeout: 120_000 })
    .toMatchObject({ state: "live", sessions: { total: 2, synced: 1, unreadable: 1 } });
  expect(fake.stream).toBe(stream);
  const [{ id }] = (await wheelhouse.api("/sessions?opencodeId=ses_1")).items;
  expect((await wheelhouse.api(`/sessions/${id}`)).problem).toContain("within a minute");
});

test("a tool output of 100 MB is cut, and the rest of its session is kept", async ({ scratch }) => {
  const [fake, wheelhouse] = [await startFakeOpencode(scratch), await startWheelhouse(scratch, { env })];
  const around = (json: string) => {
    const [before, after] = json.split("VAST");
    return [before, ...repeated(() => megabyteInJson, 100), after];
  };
  const vast = fakeAnswer("msg_1", "VAST");
  const server = await follow(wheelhouse, { url: fake.url });
  await server.shows({ state: "live" });
  fake.faults["/session/ses_1/message"] = (response) =>
    pour(response, around(JSON.stringify([vast, fakeAnswer("msg_2", "afterwards")])));
  const part = { ...vast.parts[0], sessionID: "ses_1", messageID: "msg_1" };
  await pour(fake.stream, around(frameOf("message.part.updated", { part })), false);

  await expect
    .poll(async () => (await wheelhouse.api("/stats")).totals)
    .toMatchObject({ calls: 2, cost: 0.02 });
  expect((await wheelhouse.api("/search?q=afterwards")).items).toHaveLength(1);
  const [{ id }] = (await wheelhouse.api("/sessions")).items;
  const [first] = (await wheelhouse.api(`/sessions/${id}/messages`)).items;
  const { output } = (await wheelhouse.api(`/sessions/${id}/messages/${first.id}`)).parts[0];
  expect(output.startsWith(megabyte.repeat(3))).toBe(true);
  expect(output.slice(-100)).toContain("Wheelhouse cut this text here");
  expect(wheelhouse.output()).not.toMatch(/"state":"(error|offline)"/);
  expect(peakMegabytes(wheelhouse)).toBeLessThan(500);
});

test("a tab that never reads is dropped, while another gets all of a text that does not end", async ({
  scratch,
}) => {
  const [fake, wheelhouse] = [await startFakeOpencode(scratch), await startWheelhouse(scratch, { env })];
  await (await follow(wheelhouse, { url: fake.url })).shows({ state: "live" });
  const [{ id }] = (await wheelhouse.api("/sessions")).items;
  const headers = { authorization: `Bearer ${adminToken}` };
  const openTab = async () =>
    (await once(get(`${wheelhouse.url}/api/events?watch=${id}`, { headers }), "response"))[0];
  const countTabs = async () =>
    /^wheelhouse_open_streams (\d+)/m.exec(await (await wheelhouse.send("/metrics")).text())[1];
  const [stalled, reading] = [await openTab(), await openTab()];
  scratch.defer(() => [stalled, reading].map((tab) => tab.on("error", () => {}).destroy()));
  let heard = "";
  reading.on("data", (chunk) => (heard += chunk));
  expect(await countTabs()).toBe("2");

  let parts = 0;
  async function writePart(): Promise<string> {
    const part = `prt_${parts++}`;
    const ended = frameOf("message.part.updated", {
      part: { ...partOf(part), id: part, type: "text", text: "." },
    });
    fake.stream.write(textStart(part) + textDelta(part, `${megabyte}end of ${part}.`) + ended);
    await expect.poll(() => heard.includes(`end of ${part}.`), { intervals: [20] }).toBe(true);
    heard = "";
    return countTabs();
  }
  while ((await writePart()) === "2") expect(parts).toBeLessThan(40);
  expect(wheelhouse.output()).toContain("Dropped a tab that stopped reading");
  expect(await once(stalled.resume(), "error")).toMatchObject([{ code: "ECONNRESET" }]);

  fake.stream.write(textStart("endless"));
  await pour(
    fake.stream,
    repeated(() => textDelta("endless", megabyte), 300),
    false,
  );
  expect(await writePart()).toBe("1");
  expect(peakMegabytes(wheelhouse)).toBeLessThan(500);
});
