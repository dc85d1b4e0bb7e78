import { gzipSync } from "node:zlib";
import { protocol } from "@/lib/contracts/machine-terms";
import { preventPluginInstall } from "@/lib/demo/offline-home";
import { writeFiles } from "@/lib/demo/repository";
import { startAgents } from "@/lib/testing/agents";
import { call } from "@/lib/testing/made-up-sessions";
import { startPushReceiver } from "@/lib/testing/receivers";
import { createScratch, type Scratch } from "@/lib/testing/scratch";
import { startWheelhouse, type Wheelhouse } from "@/lib/testing/wheelhouse-process";
import { becomeFirstAdmin, expect, test } from "./fixtures";

// The table in docs/security.md, against a Wheelhouse with too little memory to take in what it should refuse.

const mebibyte = 2 ** 20;
const text = (length: number) => "a".repeat(length);
const many = (length: number, make) => Array.from({ length }, (_, index) => make(index));
const image = (bytes = 1) => ({ name: "a", mime: "image/png", base64: btoa(text(bytes)) });
const sessionOf = (messages) => ({ info: { id: "ses_1", location: { directory: "/code" } }, messages });

let scratch: Scratch;
let wheelhouse: Wheelhouse;

test.afterAll(() => scratch.close());
test.beforeAll(async () => {
  scratch = createScratch();
  wheelhouse = await startWheelhouse(scratch, { env: { NODE_OPTIONS: "--max-old-space-size=256" } });
});

/** Each case is a route, its body, and the status and words of its refusal. */
async function expectRefusals(cases, headers?) {
  for (const [route, given, status, words] of cases) {
    const [method, path] = route.split(" ");
    const body = typeof given === "string" || Buffer.isBuffer(given) ? given : JSON.stringify(given);
    const response = await wheelhouse.send(path, { method, body, headers });
    expect
      .soft([response.status, (await response.json()).error?.message], route.slice(0, 80))
      .toEqual([status, expect.stringContaining(words)]);
  }
  expect(await wheelhouse.send("/ready")).toHaveProperty("status", 200);
}

test("a body, a list or a text past its limit is refused", async () => {
  const prompt = "POST /sessions/a/prompts";
  const claude = "POST /checkouts/a/import/claude";
  const note = (length = 1) => ({ name: "a", text: text(length) });
  const fields = Object.fromEntries(many(201, (index) => [index, 1]));
  await expectRefusals([
    ["POST /sign-in", Buffer.alloc(300 * mebibyte), 413, "larger than 256 KiB"],
    ["POST /sign-in", "[".repeat(101), 413, "nested more than 100 deep"],
    [prompt, `{"images":[${"{},".repeat(10_000_000)}{}]}`, 413, "more than 50000 values"],
    [prompt, Buffer.alloc(36 * mebibyte + 1), 413, "larger than 36 MiB"],
    [prompt, { text: text(200_001) }, 400, "<=200000 characters"],
    [prompt, { text: "a", images: many(6, () => image()) }, 400, "<=5 items"],
    [prompt, { text: "a", images: [image(5 * mebibyte + 3)] }, 400, "larger than 5 MiB"],
    ["POST /inbox/a/decision", { decision: "reject", message: text(10_001) }, 400, "<=10000 characters"],
    ["POST /inbox/a/answer", { answers: [[text(10_001)]] }, 400, "<=10000 characters"],
    ["GET /sessions?limit=501", undefined, 400, "<=500"],
    [`GET /search?q=${text(501)}`, undefined, 400, "<=500 characters"],
    ["PUT /checkouts/a/definitions", Buffer.alloc(2 * mebibyte + 1), 413, "larger than 2 MiB"],
    ["PATCH /checkouts/a/definitions", { path: "a", version: "a", set: fields }, 400, "more than 200 fields"],
    [claude, Buffer.alloc(4 * mebibyte + 1), 413, "larger than 4 MiB"],
    [claude, { memory: many(101, () => note()) }, 400, "<=100 items"],
    [claude, { memory: [note(100_001)] }, 400, "<=100000 characters"],
    ["POST /checkouts/a/copies", { what: { path: "a" }, targets: many(201, String) }, 400, "<=200 items"],
    ["POST /shares", { sessionId: "a", masks: many(201, () => "aa") }, 400, "<=200 items"],
    ["POST /shares/a/comments", { body: text(10_001) }, 400, "<=10000 characters"],
  ]);
  expect(await wheelhouse.send(`/search?q=${text(16_384)}`)).toHaveProperty("status", 431);
});

test("an upload past its limits is refused", async () => {
  const upload = "POST /shares/upload";
  const vastWrite = call("msg_1", 1, 0, { tools: ["write"] });
  vastWrite.content[0].state.input = { path: "a", content: "\n".repeat(1_000_001) };
  await expectRefusals([
    [upload, Buffer.alloc(50 * mebibyte + 1), 413, "larger than 50 MiB"],
    [upload, sessionOf(many(50_001, () => ({}))), 413, "more than 50000 messages"],
    [upload, "[".repeat(101), 413, "nested more than 100 deep"],
    [upload, `[${"{},".repeat(16_000_000)}{}]`, 413, "more than 5000000 values"],
    [upload, sessionOf([vastWrite]), 413, "more than 1000000 lines"],
  ]);
});

test("one webhook, device or thread too many is refused", async ({ request }) => {
  await becomeFirstAdmin({ request }, wheelhouse);
  const { subscription } = await startPushReceiver(scratch);
  const share = await wheelhouse.api(
    "/shares/upload",
    "POST",
    sessionOf([call("msg_1", 1, 0, { tools: ["read"] })]),
  );
  const webhook = () => ({ name: "a", url: subscription.endpoint, topics: ["budget.reached"] });
  const device = (index) => ({ ...subscription, name: "a", endpoint: `${subscription.endpoint}/${index}` });
  for (const [path, most, make, status, words] of [
    [`/shares/${share.id}/comments`, 500, () => ({ body: "a" }), 413, "up to 500 threads"],
    ["/webhooks", 50, webhook, 409, "50 webhooks already"],
    ["/me/devices", 50, device, 409, "50 devices already"],
  ]) {
    const add = (data) => request.post(`${wheelhouse.url}/api${path}`, { data });
    const statuses = new Set();
    for (const data of many(most, make)) statuses.add((await add(data)).status());
    expect(statuses).toEqual(new Set([200]));
    const refusal = await add(make(most));
    expect([refusal.status(), await refusal.text()]).toEqual([status, expect.stringContaining(words)]);
  }
});

test("a connected machine past its limits is refused", async () => {
  const { token } = await wheelhouse.api("/machines", "POST", { name: "Laptop", key: "a-machine-key" });
  const headers = { authorization: `Bearer ${token}` };
  const terminal = { kind: "terminal", dialect: 1, version: "1.0.0", source: "a", accepts: "watch" };
  const greeting = (index) => ({ protocol, hello: { ...terminal, process: `process-${index}` } });
  const open = (index) =>
    wheelhouse.send("/connector/open", { method: "POST", headers, body: JSON.stringify(greeting(index)) });
  const spaces = gzipSync(" ".repeat(mebibyte));
  const values = gzipSync(`[${"{},".repeat(10_000_000)}{}]`);
  const deliver = `POST /connector/deliver?line=${(await (await open(0)).json()).line}`;
  await Promise.all(many(49, (index) => open(index + 1)));
  await expectRefusals([["POST /connector/open", greeting(50), 429, "50 terminals"]], headers);
  await expectRefusals(
    [
      [deliver, Buffer.concat(many(4000, () => spaces)), 413, "unpacks to more than 256 MiB"],
      [deliver, values, 413, "more than 5000000 values"],
      [deliver, Buffer.alloc(50 * mebibyte + 1), 413, "larger than 50 MiB"],
    ],
    headers,
  );
});

test("a definition or a command past its limits is refused", async () => {
  const agents = await startAgents(scratch, 1);
  await preventPluginInstall(`${agents.project}/.opencode`);
  await writeFiles(agents.project, { ".opencode/commands/echo.md": "$ARGUMENTS ".repeat(20) });
  await agents.driver.createSession(agents.project, "First");
  await wheelhouse.api("/servers", "POST", { name: "Build box", ...agents.connection });
  const findCheckout = async () => (await wheelhouse.api("/projects")).items[0]?.checkouts[0]?.id;
  await expect.poll(findCheckout).toBeTruthy();
  const checkoutId = await findCheckout();

  const save = `PUT /checkouts/${checkoutId}/definitions`;
  const agent = (head) => ({ path: ".opencode/agents/a.md", version: null, text: `---\n${head}\n---\n` });
  const config = { path: "opencode.json", version: null, text: `{"a":${"[".repeat(100)}` };
  const aliases = many(10, (level) => `a${level + 1}: &a${level + 1} [${many(9, () => `*a${level}`)}]`);
  await expectRefusals([
    [save, agent(text(512 * 1024)), 413, "larger than 512 KiB"],
    [save, agent(`a: ${text(64 * 1024)}`), 422, "longer than 64 KiB"],
    [save, agent(`a0: &a0 x\n${aliases.join("\n")}`), 422, "more than 20000 values"],
    [save, config, 422, "nested more than 100 deep"],
    ["POST /sessions", { checkoutId, text: `/echo ${text(100_001)}` }, 413, "more than 2000000 characters"],
  ]);

  await writeFiles(
    agents.project,
    Object.fromEntries(many(20_001, (n) => [`.opencode/agents/${n}.txt`, ""])),
  );
  await expectRefusals([
    [`GET /checkouts/${checkoutId}/definitions?fresh=true`, undefined, 413, "more than 20000 files"],
  ]);
});
