import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { outcomeOf } from "@/lib/contracts/describe-request";
import { bash, task } from "@/lib/demo/scripted-model";
import { heldText } from "@/lib/testing/agents";
import { startFakeServer } from "@/lib/testing/faulty-network";
import { followedServer } from "@/lib/testing/followed-server";
import { member, onEachEngine, viewer } from "@/lib/testing/runtime";
import { newId } from "../ids";
import { decideRequest, stopAsker } from "../inbox/answer-request";
import { getRequest } from "../inbox/read-requests";

const once = { decision: "once" };
const nestedSubagents = {
  1: { subagent_depth: 3, agent: { general: { permission: { task: "allow" } } } },
  2: {
    experimental: { subagent_depth: 3 },
    agents: { general: { permissions: [{ action: "subagent", resource: "*", effect: "allow" }] } },
  },
};

onEachEngine("requests", (engine) => {
  describe.each([1, 2])("from a real opencode %i", (dialect) => {
    const world = followedServer(dialect, engine, () => nestedSubagents[dialect]);
    const outcome = async ({ id }) => outcomeOf(await getRequest(world.app, id));
    const statusOf = async ({ id }) => (await getRequest(world.app, id)).status;

    /** An agent that asks to create a file, which shows whether its command ran. */
    async function startAsking() {
      const file = newId();
      const { id } = await world.agents.run([{ tools: [bash(`touch ${file}`)] }]);
      return { id, ran: () => existsSync(join(world.agents.project, file)) };
    }

    async function ask() {
      const asking = await startAsking();
      return { ...asking, request: await world.requestOf(asking.id) };
    }

    beforeEach(() => world.server.reaches("live"));

    test("of two answers at once one is sent, and the other is told whose", async () => {
      const { id, request, ran } = await ask();
      await expect(decideRequest(world.app.as(viewer), request.id, once)).rejects.toMatchObject({
        code: "forbidden",
      });
      const results = await Promise.allSettled([
        decideRequest(world.app.as(member), request.id, once),
        decideRequest(world.app, request.id, once),
      ]);
      const winner = results.find(({ value }) => value).value;
      expect(winner.status).toBe("allowed");
      expect(results.find(({ reason }) => reason).reason).toMatchObject({
        code: "conflict",
        message: `Your answer was not used. Allowed once by ${winner.decidedBy}.`,
      });
      await world.settled(id, 2);
      expect(ran()).toBe(true);
      const audit = await world.app.db
        .selectFrom("audit")
        .selectAll()
        .where("detail", "like", `%${request.id}%`)
        .execute();
      expect(audit).toMatchObject([{ actorName: winner.decidedBy, action: "request.decide" }]);
    });

    test("a grandchild's request shows with the path to its root, and the root waits", async () => {
      const { agents } = world;
      const grandchild = agents.promptFor([{ tools: [bash("echo deep")] }]);
      const { id } = await agents.run([
        { tools: [task("Child", agents.promptFor([{ tools: [task("Grandchild", grandchild)] }]))] },
      ]);
      const request = await world.requestOf(id);
      expect(request.sessionPath).toHaveLength(3);
      expect((await world.server.session(id)).state).toBe("waiting");
      await decideRequest(world.app, request.id, once);
      await world.settled(id, 2);
    });

    test("one raised while the stream was cut is found afterwards, and survives our restart", async () => {
      const { id, ran } = await world.whileCutOff(async () => {
        const asking = await startAsking();
        await expect.poll(() => world.agents.listPending(asking.id)).toHaveLength(1);
        return asking;
      });
      const request = await world.requestOf(id);
      await world.restartWheelhouse();
      await decideRequest(world.app, request.id, once);
      await expect.poll(ran).toBe(true);
    });

    test("allowing after an abort that we have not heard of runs nothing", async () => {
      const { id, request, ran } = await ask();
      world.proxy.set("streams-held");
      await world.agents.abort(id);
      await expect(decideRequest(world.app, request.id, once)).rejects.toMatchObject({ code: "conflict" });
      await world.whileCutOff(() => {});
      expect([await statusOf(request), ran()]).toEqual(["no-longer-pending", false]);
    });

    test.each([
      ["abort", "stopped"],
      ["remove", "deleted"],
    ])("one ends when its session meets %s", async (ending, word) => {
      const { id, request } = await ask();
      await world.agents[ending](id);
      await expect.poll(() => outcome(request)).toBe(`No longer pending: its session was ${word}`);
    });

    test.each([
      ["once", "allowed"],
      ["reject", "rejected"],
    ])("one answered with %s in a terminal says so, also if we missed it", async (decision, word) => {
      const [seen, missed] = [await ask(), await ask()];
      const answer = ({ id, request }) => world.agents.answerInTerminal(id, request.opencodeId, decision);
      await answer(seen);
      await expect.poll(() => outcome(seen.request)).toBe(`Answered elsewhere: ${word}`);
      await world.whileCutOff(() => answer(missed));
      await expect.poll(() => outcome(missed.request)).toBe(`Answered elsewhere: ${word}`);
    });

    test("one tells what the agent said, which rule asked and what is risky", async () => {
      const { id } = await world.agents.run([{ text: "It can go.", tools: [bash("rm -rf build")] }]);
      expect(await world.requestOf(id)).toMatchObject({
        said: "It can go.",
        agent: "build",
        rules: [{ action: "bash", pattern: "*", source: "agent" }],
        risks: ["recursive-delete"],
      });
    });

    test("one raised by a session's own rule names that rule", async () => {
      const { driver, project, promptFor } = world.agents;
      const { id } = await (dialect === 1
        ? driver.call("POST", `/session?directory=${project}`, {
            permission: [{ permission: "bash", pattern: "echo *", action: "ask" }],
          })
        : driver.call("POST", "/api/session", {
            location: { directory: project },
            permissions: [{ action: "shell", resource: "echo *", effect: "ask" }],
          }));
      await driver.prompt(id, promptFor([{ tools: [bash("echo own")] }]));
      expect((await world.requestOf(id)).rules).toEqual([
        { action: "bash", pattern: "echo *", source: "session" },
      ]);
    });

    test("one allowed in a terminal while we were away counts as answered, although its call then failed", async () => {
      const url = `${await startFakeServer(world.scratch, (_, response) => response.writeHead(500).end())}/`;
      const { id } = await world.agents.run([
        { tools: [{ name: "webfetch", input: { url, format: "text", timeout: 5 } }] },
      ]);
      const request = await world.requestOf(id);
      await world.whileCutOff(async () => {
        await world.agents.answerInTerminal(id, request.opencodeId);
        await expect.poll(() => world.agents.isAtWork(id)).toBe(false);
      });
      await expect.poll(() => statusOf(request)).toBe("answered-elsewhere");
    });

    test("rejecting one records that its sibling fell with it", async () => {
      const { id } = await world.agents.run([{ tools: [bash("echo one"), bash("echo two")] }]);
      const first = await world.requestOf(id, 2);
      const second = (await world.app.inbox()).find(
        (other) => other.sessionId === first.sessionId && other.id !== first.id,
      );
      expect(first.siblings).toBe(1);
      await decideRequest(world.app, first.id, { decision: "reject" });
      expect([await statusOf(first), await statusOf(second)]).toEqual(["rejected", "rejected-with-another"]);
    });

    test("one stays pending while its server is out of reach", async () => {
      const { request, ran } = await ask();
      await world.whileCutOff(() =>
        expect(decideRequest(world.app, request.id, once)).rejects.toMatchObject({ code: "unreachable" }),
      );
      expect([await statusOf(request), ran()]).toEqual(["pending", false]);
    });

    test("one stays pending when the server briefly refuses to say what is running", async () => {
      const { request } = await ask();
      world.proxy.set("status-refused");
      await expect(decideRequest(world.app, request.id, once)).rejects.toMatchObject({ code: "refused" });
      await world.restartWheelhouse();
      world.proxy.set("none");
      expect((await decideRequest(world.app, request.id, once)).status).toBe("allowed");
    });

    test("an answer that never arrived is open again, and one whose confirmation was lost is settled from the tool", async () => {
      const { id, request, ran } = await ask();
      world.proxy.set("replies-dropped");
      await expect(decideRequest(world.app, request.id, once)).rejects.toMatchObject({ code: "unreachable" });
      await world.restartWheelhouse();
      expect([await statusOf(request), ran()]).toEqual(["pending", false]);

      world.proxy.set("replies-lost");
      await expect(decideRequest(world.app, request.id, once)).rejects.toMatchObject({ code: "unreachable" });
      world.proxy.set("none");
      await world.settled(id, 2);
      await expect.poll(() => statusOf(request)).toBe("allowed");
    });

    test.each(["SIGKILL", "SIGTERM"])(
      "one lost when opencode gets %s ends, and its session no longer waits",
      async (signal) => {
        const { id, request } = await ask();
        await world.agents.stop(signal);
        await world.agents.resume();
        await expect.poll(() => outcome(request)).toBe("No longer pending: opencode restarted or reloaded");
        await expect.poll(async () => (await world.server.session(id)).state).toBe("idle");
      },
    );

    if (dialect !== 1) return;
    const fetchPage = [
      { tools: [{ name: "webfetch", input: { url: "http://127.0.0.1:9/never-fetched", format: "text" } }] },
    ];

    test("of two calls that the model gave one id, each shows its own command and can be answered", async () => {
      const { id } = await world.agents.run([
        { tools: ["touch twin", "ls"].map((command) => ({ ...bash(command), id: "same" })) },
      ]);
      const { sessionId } = await world.requestOf(id, 2);
      const twins = (await world.app.inbox()).filter((each) => each.sessionId === sessionId);
      expect(twins.map(({ summary }) => summary).sort()).toEqual(["ls", "touch twin"]);
      expect(twins.filter(({ canGrant }) => !canGrant)).toMatchObject([{ risks: ["not-checked"] }]);
      await decideRequest(world.app, twins.find(({ summary }) => summary === "ls").id, once);
      await world.restartWheelhouse();
      await decideRequest(world.app, (await world.requestOf(id)).id, once);
      await expect.poll(() => existsSync(join(world.agents.project, "twin"))).toBe(true);
    });

    test("one without a tool call stays recorded as having fallen with a rejection", async () => {
      const { id } = await world.agents.run([{ tools: [bash("ls"), bash("ls"), bash("ls")] }]);
      const { sessionId } = await world.requestOf(id, 4);
      const all = (await world.app.inbox()).filter((each) => each.sessionId === sessionId);
      await decideRequest(world.app, all.find(({ action }) => action === "bash").id, { decision: "reject" });
      const loop = all.find(({ action }) => action === "doom_loop");
      await expect
        .poll(() => getRequest(world.app, loop.id))
        .toMatchObject({ final: true, status: "rejected-with-another" });
    });

    test("the turn of a deleted session is stopped, or it would go on calling the model", async () => {
      const { id } = await ask();
      await world.agents.remove(id);
      await expect
        .poll(async () => [await world.agents.isAtWork(id), await world.agents.listPending(id)])
        .toEqual([false, []]);
    });

    test("one left behind in a session that is at work again is cleared away once that is idle", async () => {
      const { id } = await world.agents.run(fetchPage);
      await world.requestOf(id);
      const answer = heldText();
      await world.whileCutOff(async () => {
        await world.agents.abort(id);
        const prompt = world.agents.promptFor([{ text: answer.text }]);
        await world.agents.driver.prompt(id, prompt);
        await expect.poll(() => world.agents.model.heard(prompt)).toBeTruthy();
      });
      await expect(world.agents.listPending(id)).rejects.toMatchObject({ code: "refused" });
      answer.end();
      await expect.poll(() => world.agents.listPending(id)).toEqual([]);
    });

    test("one known from its event can be answered although the pending list fails", async () => {
      const { id } = await world.agents.run(fetchPage);
      const request = await world.requestOf(id);
      await world.restartWheelhouse();
      expect(await world.requestOf(id)).toMatchObject({ id: request.id, kind: "permission" });
      expect((await decideRequest(world.app, request.id, { decision: "reject" })).status).toBe("rejected");
    });

    test("one left behind by an abort is cleared away, so that the pending list works again", async () => {
      const { id } = await world.agents.run(fetchPage);
      const { opencodeId } = await world.requestOf(id);
      await world.agents.abort(id);
      const listedIds = async () =>
        (await world.agents.driver.call("GET", `/permission?directory=${world.agents.project}`)).map(
          (each) => each.id,
        );
      await expect.poll(listedIds).not.toContain(opencodeId);
    });

    test("one that we missed and cannot list shows as unreadable, and its session can be stopped", async () => {
      const { id } = await world.whileCutOff(async () => {
        const session = await world.agents.run(fetchPage);
        const list = () =>
          world.agents.driver
            .call("GET", `/permission?directory=${world.agents.project}`)
            .catch(({ code }) => code);
        await expect.poll(list).toBe("refused");
        return session;
      });
      const request = await world.requestOf(id);
      expect(request).toMatchObject({
        kind: "unreadable",
        summary: expect.stringContaining("never-fetched"),
      });
      await expect(decideRequest(world.app, request.id, once)).rejects.toMatchObject({ code: "invalid" });
      await stopAsker(world.app, request.id);
      await expect.poll(() => statusOf(request)).toBe("no-longer-pending");
    });
  });
});
