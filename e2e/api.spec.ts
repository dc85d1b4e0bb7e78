import { request as httpRequest } from "node:http";
import { endpoints } from "@/lib/contracts/endpoints";
import { bash } from "@/lib/demo/scripted-model";
import { startWheelhouse } from "@/lib/testing/wheelhouse-process";
import { becomeFirstAdmin, expect, firstAdmin, startTeam, test } from "./fixtures";

test("every answer fits its schema, and none holds the server's password", async ({ page, scratch }) => {
  const { agents, wheelhouse } = await startTeam(scratch, page, 1);
  await agents.run([{ tools: [bash("env")] }]);
  const answers = [];
  async function call(name, params = {}, body?) {
    const [method, path] = endpoints[name].route.split(" /api");
    const answer = await wheelhouse.api(
      path.replace(/\{(\w+)\}/g, (_, key) => params[key]),
      method,
      body,
    );
    expect(endpoints[name].output.parse(answer)).toEqual(answer);
    answers.push(answer);
    return answer;
  }

  await expect.poll(async () => (await call("listInbox")).total).toBe(1);
  const [request] = (await call("listInbox")).items;
  await call("decide", request, { decision: "once" });
  const again = await wheelhouse.send(`/inbox/${request.id}/decision`, {
    method: "POST",
    body: '{"decision":"reject"}',
  });
  expect(again.status).toBe(409);

  const session = { id: request.sessionId };
  await expect
    .poll(async () => JSON.stringify(await call("listMessages", session)))
    .toContain("PASSWORD=[masked]");
  await call("getMessage", { ...session, messageId: (await call("listMessages", session)).items[1].id });
  await call("getSession", session);
  await call("getRequest", request);
  await call("testServer", (await call("listServers")).items[0]);
  for (const name of ["health", "me", "listProjects", "listSessions", "stats"]) await call(name);
  expect(JSON.stringify(answers) + wheelhouse.output()).not.toContain(agents.connection.password);
});

test("nobody can sign up, and guessing passwords is cut short", async ({ page, request, scratch }) => {
  const wheelhouse = await startWheelhouse(scratch);
  const post = async (path, data) => (await request.post(`${wheelhouse.url}/api${path}`, { data })).status();
  expect(await post("/auth/sign-up/email", firstAdmin)).toBe(404);
  expect(await post("/join", { ...firstAdmin, token: "guess" })).toBe(403);

  await becomeFirstAdmin(page, wheelhouse);
  const guesses = await Promise.all(
    Array.from({ length: 12 }, () => post("/sign-in", { ...firstAdmin, password: "a guess" })),
  );
  expect(guesses.sort()).toEqual([...Array(10).fill(401), 429, 429]);
});

test("bad input gets one clear sentence", async ({ scratch }) => {
  const { send, api } = await startWheelhouse(scratch);
  const cases = [
    ["/servers", "{not json", 400, "The body is not valid JSON."],
    ["/servers", '{"url":"localhost:1"}', 400, "name is missing."],
    ["/servers", '{"name":"A","url":"ftp://x"}', 400, "url is not an address like http://127.0.0.1:4096."],
    ["/servers", "[]", 400, "The input is not valid: expected object, received array."],
    ["/servers", JSON.stringify({ name: "x".repeat(300_000) }), 413, "The body is larger than 256 KiB."],
    ["/inbox/nope/decision", '{"decision":"once"}', 404, "There is no such request."],
    ["/sessions/nope/messages", undefined, 404, "There is no such session."],
    ["/sessions?limit=501", undefined, 400, "limit is not valid: expected number to be <=500."],
    ["/sessions?cursor=x", undefined, 400, "The cursor is not one that this list gave out."],
    ["/stats?tz=Mars/Olympus", undefined, 400, "tz is not a time zone like Europe/Paris."],
    ["/stats?from=2027-02-30", undefined, 400, "from is not a date like 2027-01-31."],
    ["/nothing", undefined, 404, "There is no such route."],
  ];
  for (const [path, body, status, message] of cases) {
    const response = await send(path, { method: body ? "POST" : "GET", body });
    expect.soft([response.status, (await response.json()).error.message]).toEqual([status, message]);
  }
  expect((await api("/servers")).items).toEqual([]);
});

test("another site can neither write with our cookie, borrow our address, nor be the way back from sign-in", async ({
  page,
  scratch,
}) => {
  const wheelhouse = await startWheelhouse(scratch);
  await becomeFirstAdmin(page, wheelhouse);
  const signOut = await page.request.post(`${wheelhouse.url}/api/sign-out`, {
    headers: { origin: "http://127.0.0.1:1" },
  });
  expect(signOut.status()).toBe(403);

  for (const path of ["/api/health", "/sign-in"]) {
    const status = await new Promise((resolve) => {
      httpRequest(wheelhouse.url + path, { headers: { host: "rebound.example" } }, (response) =>
        resolve(response.resume().statusCode),
      ).end();
    });
    expect(status).toBe(403);
  }
  for (const next of [
    "//elsewhere.example",
    "/\\elsewhere.example",
    "/.//elsewhere.example",
    "https://elsewhere.example",
  ]) {
    const response = await page.request.get(`${wheelhouse.url}/sign-in`, {
      params: { next },
      maxRedirects: 0,
    });
    expect(response.headers().location).toBe("/");
  }
});
