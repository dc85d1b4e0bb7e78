import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { outcomeOf } from "@/lib/contracts/describe-request";
import { createRepository } from "@/lib/demo/repository";
import { bash, task } from "@/lib/demo/scripted-model";
import { enrol } from "@/lib/testing/enrol";
import { fakeSecrets } from "@/lib/testing/fake-secrets";
import { startFakeServer } from "@/lib/testing/faulty-network";
import { followedServer } from "@/lib/testing/followed-server";
import { onEachEngine, viewer } from "@/lib/testing/runtime";
import { listHistory } from "../history/read-history";
import { newId } from "../ids";
import { decideRequest, listOffersFor } from "../inbox/answer-request";
import { editPerson } from "../people/people";
import type { Context } from "../runtime";
import { shareServer } from "../servers/share-server";
import { listGrants, listSavedApprovals, revokeGrant, revokeSavedApproval } from "./manage-grants";

// In opencode 1's words for both, as the empty inbox suggests them.
const withDenyRule = () => ({
  permissions: undefined,
  permission: { bash: "ask", webfetch: "ask", edit: { "*": "ask", "*src/locked.txt": "deny" } },
});

onEachEngine("grants", (engine) => {
  describe.each([1, 2])("on a real opencode %i", (dialect) => {
    const world = followedServer(dialect, engine, withDenyRule);
    const inProject = (path) => join(world.agents.project, path);
    const write = (path) => ({ name: "write", input: { filePath: inProject(path), content: "new" } });
    const grants = async (state = "active") => (await listGrants(world.app, { state, limit: 50 })).items;
    const inTurn = (...calls) => calls.map((call) => ({ tools: [call] }));
    let author: Context;

    async function ask(call, options?) {
      return world.requestOf((await world.agents.run(inTurn(call), options)).id);
    }
    const always = (request, terms = {}) =>
      decideRequest(author, request.id, { decision: "always", ...terms });
    const grantFor = async (call, terms = {}) => always(await ask(call), { scope: "checkout", ...terms });

    /** Whether a new session's call waits for a person. */
    async function waits(call, options?) {
      const { id } = await world.agents.run(inTurn(call), options);
      const find = async () =>
        world.app.db
          .selectFrom("requests")
          .selectAll()
          .where("sessionId", "=", (await world.server.session(id)).id)
          .executeTakeFirstOrThrow();
      await expect
        .poll(async () => (({ noticed, endedAt }) => Boolean(noticed || endedAt))(await find()))
        .toBe(true);
      const waiting = (await find()).status === "pending";
      if (waiting) await decideRequest(world.app, (await find()).id, { decision: "reject" });
      return waiting;
    }

    beforeAll(() => enrol(world.app, "admin"));
    beforeEach(async () => {
      await world.server.reaches("live");
      for (const { id } of await grants()) await revokeGrant(world.app, id);
      author = await enrol(world.app, "member", "Author", `${newId()}@example.com`);
    });

    test("by default one covers its session and subagents, counts its uses, and is not opencode's own", async () => {
      const child = world.agents.promptFor(inTurn(bash("touch by-child")));
      const { id } = await world.agents.run(
        inTurn(bash("touch first"), bash("touch second"), task("Help", child)),
      );
      const request = await world.requestOf(id);
      await always(request);
      await world.settled(id, 4);
      expect(existsSync(inProject("by-child"))).toBe(true);
      const { items } = await listHistory(world.app, { session: request.sessionId, tz: "UTC", limit: 9 });
      expect(items.map(outcomeOf)).toEqual([
        "Allowed by a grant of Author",
        "Allowed by a grant of Author",
        "Allowed always by Author",
      ]);
      expect(await grants()).toMatchObject([
        { pattern: "touch *", author: "Author", uses: 2, session: { id: request.sessionId } },
      ]);
      expect(await waits(bash("touch other-session"))).toBe(true);
      expect((await listSavedApprovals(world.app, world.serverId, { limit: 9 })).items).toEqual([]);
    });

    test("a prefix covers plain commands in its checkout, each part of them, until it is revoked", async () => {
      await grantFor(bash("git status --short"));
      expect(await waits(bash("git status -b && git status"))).toBe(false);
      for (const command of [
        "git status && touch more",
        "git status > out",
        "git status $(touch x)",
        "git stash",
        "git status .env",
      ])
        expect(await waits(bash(command)), command).toBe(true);
      const directory = await createRepository(world.scratch.directory("other"), newId());
      expect(await waits(bash("git status"), { directory })).toBe(true);

      const [{ id }] = await grants();
      await expect(revokeGrant(world.app.as(viewer), id)).rejects.toMatchObject({ code: "forbidden" });
      await revokeGrant(world.app, id);
      expect(await waits(bash("git status"))).toBe(true);
    });

    test("a flagged request takes only an exact grant, which tells apart secrets that are masked alike", async () => {
      const request = await ask(bash(`echo ${fakeSecrets.github}`));
      await expect(always(request, { reach: "command" })).rejects.toMatchObject({ code: "invalid" });
      await always(request, { scope: "checkout" });
      expect(await grants()).toMatchObject([{ reach: "exact", pattern: "echo [masked]" }]);
      expect(await waits(bash(`echo ${fakeSecrets.github}`))).toBe(false);
      expect(await waits(bash(`echo ${fakeSecrets.npm}`))).toBe(true);
    });

    test("a folder's grant beats no deny rule, and reaches no other folder nor opencode's config", async () => {
      await grantFor(write("src/a.txt"), { reach: "folder" });
      expect(await waits(write("src/deep/b.txt"))).toBe(false);
      for (const path of ["src2/a.txt", "src/../c.txt", "src/opencode.json"])
        expect(await waits(write(path)), path).toBe(true);
      await world.settled((await world.agents.run(inTurn(write("src/locked.txt")))).id, 2);
      expect(["src/deep/b.txt", "src/locked.txt"].map(inProject).map(existsSync)).toEqual([true, false]);
    });

    test("an origin's grant covers no other port", async () => {
      const site = () => startFakeServer(world.scratch, (_, response) => response.end("A page"));
      const [granted, other] = [await site(), await site()];
      const fetchPage = (url) => ({ name: "webfetch", input: { url, format: "text" } });
      await grantFor(fetchPage(`${granted}/a`));
      expect([await waits(fetchPage(`${granted}/b`)), await waits(fetchPage(`${other}/a`))]).toEqual([
        false,
        true,
      ]);
    });

    test("the other waiting requests that one would answer are counted first, and then answered", async () => {
      const [first, second] = [await ask(bash("wc README.md")), await ask(bash("wc -l README.md"))];
      expect((await listOffersFor(author, first.id)).offers).toEqual([
        { reach: "command", patterns: ["wc *"], alsoAllows: { session: 0, checkout: 1 } },
        { reach: "exact", patterns: ["wc README.md"], alsoAllows: { session: 0, checkout: 0 } },
      ]);
      await always(first, { scope: "checkout" });
      expect((await world.app.inbox()).map(({ id }) => id)).not.toContain(second.id);
    });

    test("one survives our restart, and ends when it expires", async () => {
      await grantFor(bash("pwd"), { hours: 2 });
      await world.restartWheelhouse();
      expect(await waits(bash("pwd"))).toBe(false);
      const [{ createdAt, expiresAt }] = await grants();
      expect(expiresAt - createdAt).toBe(7_200_000);
      await world.app.db.updateTable("grants").set({ expiresAt: Date.now() }).execute();
      expect([await waits(bash("pwd")), (await grants("ended"))[0].state]).toEqual([true, "expired"]);
    });

    test.each([
      [
        "a lower role",
        (lost) => editPerson(world.app, author.actor.id, { role: lost ? "viewer" : "member" }),
      ],
      [
        "a narrowed server",
        (lost) => shareServer(world.app, world.serverId, { everyone: lost ? "sees" : "acts", people: [] }),
      ],
    ])("one ends for good when its author meets %s", async (_, setLost) => {
      await grantFor(bash("date"));
      await setLost(true);
      await setLost(false);
      expect([await waits(bash("date")), (await grants("ended"))[0].state]).toEqual([true, "lapsed"]);
    });

    if (dialect !== 2) return;
    test("an approval that opencode saved itself is listed, and once it is revoked the command asks again", async () => {
      const { id } = await world.agents.run(inTurn(bash("uname -a")));
      await world.agents.answerInTerminal(id, (await world.requestOf(id)).opencodeId, "always");
      await world.settled(id, 2);
      await world.agents.stop();
      await world.server.reaches("offline");
      await world.agents.resume();
      await world.server.reaches("live");
      const { items } = await listSavedApprovals(world.app, world.serverId, { limit: 9 });
      expect(items).toMatchObject([{ action: "bash", pattern: "uname *", project: world.agents.project }]);
      await revokeSavedApproval(author, world.serverId, items[0].id);
      expect(await waits(bash("uname -a"))).toBe(true);
    });
  });
});
