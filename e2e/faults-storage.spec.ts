import { costPerCall } from "@/lib/demo/scripted-model";
import { startAgents } from "@/lib/testing/agents";
import { createDatabase, startPostgres } from "@/lib/testing/postgres";
import { mountSmallDisk } from "@/lib/testing/small-disk";
import { startWheelhouse } from "@/lib/testing/wheelhouse-process";
import { ask, follow } from "./faults-helpers";
import { becomeFirstAdmin, expect, open, test } from "./fixtures";

const answerOf = async (sending: Promise<Response>) => {
  const response = await sending;
  return [response.status, (await response.json()).error?.message];
};
const post = (body: object) => ({ method: "POST", body: JSON.stringify(body) });

async function expectCaughtUp(wheelhouse, server, requests) {
  await server.shows({ state: "live", problem: null });
  await expect.poll(() => answerOf(wheelhouse.send("/ready"))).toEqual([200, undefined]);
  for (const request of requests) await request.allowIn(wheelhouse);
  const calls = 2 * requests.length + 1;
  await expect
    .poll(async () => (await wheelhouse.api("/stats")).totals)
    .toMatchObject({ calls, cost: expect.closeTo(calls * costPerCall, 6) });
  expect((await wheelhouse.api("/search?q=meanwhile")).items).toHaveLength(1);
  const { items } = await wheelhouse.api("/audit");
  expect(items.filter(({ action }) => action === "request.decide")).toHaveLength(requests.length);
  expect(wheelhouse.output()).toContain("The database takes writes again");
}

test("on a full disk it is read, says why nothing is written, sends no approval, and catches up once there is room", async ({
  page,
  scratch,
}) => {
  const disk = mountSmallDisk(scratch, 32);
  test.skip(!disk, "Mounting a small file system takes root on Linux.");
  const agents = await startAgents(scratch, 1);
  let wheelhouse = await startWheelhouse(scratch, { dataDir: disk.directory });
  await becomeFirstAdmin(page, wheelhouse);
  const server = await follow(wheelhouse, agents.connection);
  const before = await ask(agents);
  const { id, sessionId } = await before.findIn(wheelhouse);
  await open(page, wheelhouse.url);

  const newToken = { data: { name: "Script", access: "read", days: 30 } };
  const { secret } = await (await page.request.post(`${wheelhouse.url}/api/tokens`, newToken)).json();

  disk.fill();
  const isFull = [503, expect.stringContaining("disk is full")];
  const allow = () => answerOf(wheelhouse.send(`/inbox/${id}/decision`, post({ decision: "once" })));
  expect(await allow()).toEqual(isFull);
  expect(await answerOf(wheelhouse.send("/shares", post({ sessionId })))).toEqual(isFull);
  expect(await answerOf(wheelhouse.send("/ready"))).toEqual(isFull);
  await expect(page.getByText("disk is full")).toBeVisible();

  await agents.run([{ text: "Said meanwhile." }]);
  const during = await ask(agents);
  for (const path of ["/health", "/sessions", `/sessions/${sessionId}/messages`, "/search?q=echo", "/inbox"])
    expect(await answerOf(wheelhouse.send(path))).toEqual([200, undefined]);
  expect((await wheelhouse.api("/stats")).incomplete).toEqual(["Build box has an error."]);
  expect(
    (await wheelhouse.send("/sessions", { headers: { authorization: `Bearer ${secret}` } })).status,
  ).toBe(200);
  await page.reload();
  await expect(page.getByText("disk is full")).toBeVisible();
  expect(await allow()).toEqual(isFull);
  expect([await agents.listPending(before.id), before.marks()]).toEqual([[expect.anything()], ""]);

  await wheelhouse.stop("SIGKILL");
  wheelhouse = await startWheelhouse(scratch, { dataDir: disk.directory, port: wheelhouse.port });
  expect(await allow()).toEqual(isFull);
  expect(wheelhouse.output()).toContain("disk is full");

  disk.free();
  await expectCaughtUp(wheelhouse, server, [before, during]);
  await expect(page.getByText("disk is full")).toBeHidden();
});

test("while PostgreSQL is stopped it says so and sends no approval, and afterwards it catches up with nobody signed out", async ({
  page,
  scratch,
}) => {
  const postgres = await startPostgres();
  test.skip(!postgres, "PostgreSQL is not installed");
  scratch.defer(postgres.stop);
  const agents = await startAgents(scratch, 2);
  const wheelhouse = await startWheelhouse(scratch, {
    env: { DATABASE_URL: await createDatabase(postgres.url) },
  });
  await becomeFirstAdmin(page, wheelhouse);
  const server = await follow(wheelhouse, agents.connection);
  const before = await ask(agents);
  const { id } = await before.findIn(wheelhouse);
  await open(page, `${wheelhouse.url}/inbox`);

  const during = await postgres.whileStopped(async () => {
    const isAway = [503, expect.stringContaining("database does not answer")];
    expect(await answerOf(wheelhouse.send(`/inbox/${id}/decision`, post({ decision: "once" })))).toEqual(
      isAway,
    );
    for (const path of ["/ready", "/sessions"]) expect(await answerOf(wheelhouse.send(path))).toEqual(isAway);
    expect((await page.request.get(`${wheelhouse.url}/api/inbox`)).status()).toBe(503);
    expect(await answerOf(wheelhouse.send("/health"))).toEqual([200, undefined]);
    await agents.run([{ text: "Said meanwhile." }]);
    return ask(agents);
  });

  expect(before.marks()).toBe("");
  await expect(page.getByRole("button", { name: "Allow once" })).toHaveCount(2);
  await expectCaughtUp(wheelhouse, server, [before, during]);
});
