import { beforeAll, expect, test } from "vitest";
import { serverUrlSchema } from "@/lib/contracts/servers";
import { bash } from "@/lib/demo/scripted-model";
import { tryPort } from "@/lib/local/ports";
import { type Agents, startAgents } from "@/lib/testing/agents";
import { startFakeServer } from "@/lib/testing/faulty-network";
import { member, onEachEngine, openApp, suiteScratch } from "@/lib/testing/runtime";
import { addServer, editServer, removeServer } from "./manage-servers";
import { listServers } from "./read-servers";
import { registerLocalServer } from "./startup-servers";

test.each([" localhost:4096/ ", "HTTP://LOCALHOST:4096", "http://localhost:4096/#x"])(
  "reads %j as one address",
  (typed) => {
    expect(serverUrlSchema.parse(typed)).toBe("http://localhost:4096");
  },
);

onEachEngine("managing servers", (engine) => {
  const scratch = suiteScratch();
  let agents: Agents;
  const add = (app, change = {}) => addServer(app, { name: "Box", ...agents.connection, ...change });

  beforeAll(async () => {
    agents = await startAgents(scratch, 2);
  });

  test("a wrong URL, a wrong password and something else each get their own message, and nothing is saved", async () => {
    const app = await openApp(scratch, engine);
    const website = await startFakeServer(scratch, (_request, response) => response.end("<h1>Welcome</h1>"));
    await expect(add(app, { url: `http://127.0.0.1:${await tryPort()}` })).rejects.toThrow(
      /^Cannot reach .*ECONNREFUSED/,
    );
    await expect(add(app, { password: "wrong" })).rejects.toThrow("did not accept the password");
    await expect(add(app, { url: website })).rejects.toThrow("it is not opencode");
    await expect(add(app.as(member))).rejects.toMatchObject({ code: "forbidden" });
    expect((await listServers(app, { limit: 5 })).items).toEqual([]);
  });

  test("the password is stored encrypted, and follows neither a changed URL nor a redirect", async () => {
    const app = await openApp(scratch, engine);
    const reached = [];
    const elsewhere = await startFakeServer(scratch, (request, response) =>
      response.end(`${reached.push(request.url)}`),
    );
    const redirecting = await startFakeServer(scratch, (_request, response) =>
      response.writeHead(302, { location: elsewhere }).end(),
    );
    const server = await add(app);

    await expect(editServer(app, server.id, { url: elsewhere })).rejects.toThrow("Enter the password again");
    await expect(add(app, { url: redirecting })).rejects.toThrow("redirects elsewhere");
    expect(reached).toEqual([]);
    const stored = await Promise.all(
      ["servers", "audit"].map((table) => app.db.selectFrom(table).selectAll().execute()),
    );
    expect(JSON.stringify([server, stored])).not.toContain(agents.connection.password);
  });

  test("someone's personal server cannot be added for the team", async () => {
    const app = await openApp(scratch, engine);
    await registerLocalServer(app, "user", { name: "Laptop", ...agents.connection });
    await expect(add(app)).rejects.toThrow("is a personal server here");
  });

  test("a failed edit keeps the working settings", async () => {
    const app = await openApp(scratch, engine);
    const { id } = await add(app);
    await expect(editServer(app, id, { name: "New", password: "wrong" })).rejects.toMatchObject({
      code: "wrong_password",
    });
    await expect(editServer(app.as(member), id, { name: "Mine" })).rejects.toMatchObject({
      code: "forbidden",
    });
    expect((await editServer(app, id, { name: "Renamed" })).name).toBe("Renamed");
    await app.on(id).reaches("live");
  });

  test("removing one keeps its archive, and adding it again carries on where it was", async () => {
    const app = await openApp(scratch, engine);
    const { id } = await add(app);
    await expect(add(app)).rejects.toMatchObject({ code: "conflict" });
    await agents.run([{ tools: [bash("echo hello")] }]);
    await expect.poll(app.inbox).toHaveLength(1);

    await removeServer(app, id);
    expect([(await listServers(app, { limit: 5 })).items, await app.inbox()]).toEqual([[], []]);
    expect((await app.sessions()).items).toMatchObject([{ state: "idle", stale: true }]);
    expect((await add(app)).id).toBe(id);
    await expect.poll(app.inbox).toHaveLength(1);
  });
});
