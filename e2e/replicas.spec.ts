import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { bash, costPerCall } from "@/lib/demo/scripted-model";
import { tryPort } from "@/lib/local/ports";
import { heldText, startAgents } from "@/lib/testing/agents";
import { createCertificate } from "@/lib/testing/certificate";
import { launchConnector } from "@/lib/testing/connector";
import { startFakeServer } from "@/lib/testing/faulty-network";
import { startNginx } from "@/lib/testing/nginx";
import { startDatabase } from "@/lib/testing/postgres";
import { launchWheelhouse, startWheelhouse } from "@/lib/testing/wheelhouse-process";
import { becomeFirstAdmin, expect, open, test, transcriptOf } from "./fixtures";

test.use({ ignoreHTTPSErrors: true });

test("behind nginx, killing either replica loses no request and doubles no cost or webhook", async ({
  page,
  scratch,
}) => {
  test.slow();
  const [direct, laptop] = [await startAgents(scratch, 1), await startAgents(scratch, 2)];
  const [port, certificate] = [await tryPort(), createCertificate(scratch)];
  const url = `https://localhost:${port}`;
  const env = {
    DATABASE_URL: await startDatabase(scratch),
    WHEELHOUSE_SECRET: "k".repeat(32),
    WHEELHOUSE_PUBLIC_URL: url,
  };
  // Together, on a database that has no tables yet.
  const replicas = await Promise.all([0, 1].map(() => startWheelhouse(scratch, { env })));
  await startNginx(
    scratch,
    port,
    replicas.map((replica) => replica.port),
    certificate.file,
  );
  const metric = async (replica, name) =>
    Number(
      new RegExp(`^wheelhouse_${name} (.+)`, "m").exec(await (await replica.send("/metrics")).text())[1],
    );
  const shares = () => Promise.all(replicas.map((replica) => metric(replica, "synced_servers")));
  const states = (replica) => async () => (await replica.api("/servers")).items.map(({ state }) => state);

  const stranger = await launchWheelhouse(scratch, { env: { ...env, WHEELHOUSE_SECRET: "x".repeat(32) } });
  expect([await stranger.exited, stranger.output()]).toEqual([1, expect.stringContaining("different key")]);

  await becomeFirstAdmin(page, { ...replicas[0], url });
  const hooks = [];
  const hook = await startFakeServer(scratch, async (request, response) => {
    hooks.push(await json(request));
    response.end();
  });
  // Only the team server's requests go to a webhook.
  const told = () => hooks.filter(({ type }) => type === "request.waiting");
  await replicas[0].api("/webhooks", "POST", { name: "Log", url: hook, topics: ["request.waiting"] });
  await replicas[0].api("/servers", "POST", { name: "Build box", ...direct.connection });
  launchConnector(scratch, laptop, url, { env: { NODE_EXTRA_CA_CERTS: certificate.file } });
  await expect.poll(states(replicas[1])).toEqual(["live", "live"]);
  await expect.poll(shares).toEqual([1, 1]);
  await open(page, `${url}/inbox`);

  const expected = [];
  async function askBoth(word: string): Promise<void> {
    for (const agents of [direct, laptop]) {
      const { id } = await agents.run([
        { tools: [bash(`echo ${word}-${agents.dialect} >> marks`)] },
        { text: "Done." },
      ]);
      await expect.poll(() => agents.listPending(id)).toHaveLength(1);
    }
    expected.push(word);
  }
  async function allowBoth(word: string): Promise<void> {
    for (const { dialect, project } of [direct, laptop]) {
      await page
        .getByRole("article")
        .filter({ hasText: `${word}-${dialect}` })
        .getByRole("button", { name: "Allow once" })
        .click();
      const marks = expected
        .slice(0, expected.indexOf(word) + 1)
        .map((each) => `${each}-${dialect}\n`)
        .join("");
      await expect
        .poll(() => existsSync(join(project, "marks")) && readFileSync(join(project, "marks"), "utf8"))
        .toBe(marks);
    }
  }

  await askBoth("calm");
  await allowBoth("calm");
  for (const [index, victim] of [...replicas].entries()) {
    await askBoth(`before${index}`);
    await expect.poll(() => metric(victim, "pending_requests")).toBe(2);
    await expect.poll(told).toHaveLength(expected.length);
    await victim.stop("SIGKILL");
    await askBoth(`during${index}`);
    await expect.poll(() => metric(replicas[1 - index], "pending_requests")).toBe(4);
    await allowBoth(`before${index}`);
    await allowBoth(`during${index}`);
    replicas[index] = await startWheelhouse(scratch, { env, port: victim.port });
    await expect.poll(shares).toEqual([1, 1]);
    await expect.poll(states(replicas[index])).toEqual(["live", "live"]);
  }

  await test.step("text that is being written reaches a tab on either replica", async () => {
    const held = heldText();
    await direct.run([held], { title: "Streaming" });
    held.write("Written so far ");
    await expect.poll(async () => (await replicas[0].api("/sessions?title=Streaming")).items).toHaveLength(1);
    const [{ id }] = (await replicas[0].api("/sessions?title=Streaming")).items;
    for (const { api } of replicas)
      await expect
        .poll(async () => JSON.stringify(await api(`/sessions/${id}/messages`)))
        .toContain("Written so far");
    await open(page, `${url}/sessions/${id}`);
    held.write(`${"long ".repeat(3000)}and the rest. `);
    await expect(transcriptOf(page)).toContainText("and the rest.");
    held.end();
  });

  const calls = 2 * 2 * expected.length + 1;
  for (const { api } of replicas) {
    await expect
      .poll(async () => (await api("/stats")).totals)
      .toMatchObject({ calls, cost: expect.closeTo(calls * costPerCall, 6) });
  }
  expect(told()).toHaveLength(expected.length);

  expect(await replicas[0].stop()).toBe(0);
  const logged = replicas[0]
    .output()
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line));
  expect(logged.at(-1)).toMatchObject({ level: "info", msg: "Stopping" });
  await expect.poll(() => metric(replicas[1], "synced_servers")).toBe(2);
});
