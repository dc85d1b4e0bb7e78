import { beforeEach, describe, expect, test } from "vitest";
import { writeFiles } from "@/lib/demo/repository";
import { startSandbox } from "@/lib/demo/sandbox";
import { bash, costPerCall } from "@/lib/demo/scripted-model";
import { heldText, withAgents } from "@/lib/testing/agents";
import { followedServer } from "@/lib/testing/followed-server";
import { onEachEngine } from "@/lib/testing/runtime";
import { getServer } from "../servers/read-servers";

const look = (pattern) => ({ tools: [{ name: "glob", input: { pattern } }] });

onEachEngine("syncing transcripts", (engine) => {
  describe.each([1, 2])("from a real opencode %i", (dialect) => {
    const world = followedServer(dialect, engine);
    const callsPaidFor = async () => (await world.app.stats()).totals.cost / costPerCall;
    const textsOf = async (id) =>
      (await world.server.messages(id)).flatMap(({ parts }) => parts.flatMap(({ text }) => text ?? []));

    async function finish(steps, options?) {
      const { id } = await world.agents.run(steps, options);
      await world.settled(id, steps.length);
      return id;
    }

    async function continueWith(id, text, answers) {
      await world.agents.driver.prompt(id, world.agents.promptFor([{ text }]));
      await world.settled(id, answers);
    }

    beforeEach(() => world.server.reaches("live"));

    test("someone who joins mid-answer gets its start", async () => {
      const answer = heldText();
      const { id, prompt } = await world.agents.run([{ text: answer.text }]);
      answer.write("The first half ");
      await expect.poll(() => textsOf(id)).toEqual([prompt, "The first half "]);
      expect((await world.server.session(id)).state).toBe("running");

      await world.whileCutOff(() => answer.write("and the "));
      answer.write("second.");
      answer.end();
      await world.settled(id, 1);
      expect(await textsOf(id)).toEqual([prompt, "The first half and the second."]);
    });

    test("forks, and deleting the original, change nothing but what the fork itself spends", async () => {
      const before = await callsPaidFor();
      const id = await finish([look("*.md"), { text: "Found." }]);
      const [fork] = [await world.agents.fork(id), await world.agents.fork(id)];
      await continueWith(fork, "More.", 3);
      await world.agents.remove(id);
      await expect.poll(async () => (await world.server.session(id)).state).toBe("gone");

      expect(await callsPaidFor()).toBeCloseTo(before + 3);
      expect((await world.server.session(fork)).cost).toBe(costPerCall);
      expect(await textsOf(id)).toContain("Found.");
    });

    test("a reverted turn stays in the transcript and in the ledger", async () => {
      const before = await callsPaidFor();
      const id = await finish([{ text: "Kept." }]);
      await continueWith(id, "Undone.", 2);
      const reverted = async () =>
        (await world.server.messages(id))
          .filter(({ role }) => role === "assistant")
          .map((message) => message.reverted);
      await world.agents.revert(
        id,
        (await world.server.messages(id)).findLast(({ role }) => role === "user").opencodeId,
      );
      await expect.poll(reverted).toEqual([false, true]);

      await continueWith(id, "Instead.", 3);
      await expect.poll(reverted).toEqual([false, true, false]);
      expect(await callsPaidFor()).toBeCloseTo(before + 3);
    });

    test("a turn that was forked and then reverted while we were away counts once", async () => {
      const { agents } = world;
      const before = await callsPaidFor();
      const id = await finish([{ text: "Kept." }]);
      async function say(text) {
        const prompt = agents.promptFor([{ text }]);
        await agents.driver.prompt(id, prompt);
        await expect.poll(async () => agents.model.heard(prompt) && !(await agents.isAtWork(id))).toBe(true);
      }
      const fork = await world.whileCutOff(async () => {
        await say("Undone.");
        const forked = await agents.fork(id);
        const listed = (await agents.driver.session("GET", id, "/message")).map((each) => each.info ?? each);
        const prompts = listed
          .filter(({ role, type }) => (role ?? type) === "user")
          .sort((a, b) => a.time.created - b.time.created);
        await agents.revert(id, prompts.at(-1).id);
        await say("Instead.");
        return forked;
      });
      await Promise.all([world.settled(id, 2), world.settled(fork, 2)]);
      expect(await callsPaidFor()).toBeCloseTo(before + 3);
    });

    test("a session's cost is what its server records, a title's included", async () => {
      const before = await callsPaidFor();
      const id = await finish([{ text: "Hello." }], { title: null });
      // Only 2.x records what a title costs.
      await expect
        .poll(() => world.server.session(id))
        .toMatchObject({ title: "Scripted session", cost: dialect * costPerCall });
      expect(await callsPaidFor()).toBeCloseTo(before + dialect);
    });

    test("catches up on a delete, a rename and a new session that it did not hear of", async () => {
      const [deleted, renamed] = [await finish([{ text: "One." }]), await finish([{ text: "Two." }])];
      const added = await world.whileCutOff(async () => {
        expect((await world.app.stats()).incomplete).toEqual(["Test is offline."]);
        expect(await world.server.session(deleted)).toMatchObject({ state: "idle", stale: true });
        await world.agents.remove(deleted);
        await world.agents.driver.session("PATCH", renamed, "", { title: "新的标题" });
        return (await world.agents.run([{ text: "Three." }])).id;
      });
      await world.settled(added, 1);
      expect((await world.server.session(deleted)).state).toBe("gone");
      expect((await world.server.session(renamed)).title).toBe("新的标题");
    });

    test("a restart with nothing changed reads no transcript and no directory", async () => {
      await finish([look("*.a"), look("*.b"), look("*.c"), look("*.d"), { text: "End." }]);
      await world.restartWheelhouse();
      world.proxy.requests.length = 0;
      await world.restartWheelhouse();
      expect(world.proxy.requests.filter((request) => /message|directory/.test(request))).toEqual([]);
    });

    test("names a proxy that holds back the event stream", async () => {
      world.proxy.set("streams-held");
      await world.restartWheelhouse("offline");
      expect((await getServer(world.app, world.serverId)).problem).toContain("buffering");
      world.proxy.set("none");
    });

    if (dialect === 2) {
      test("a person's shell command is seen to end after later turns", async () => {
        const id = await finish([{ text: "One." }]);
        const shell = world.agents.driver.session("POST", id, "/shell", {
          command: "until [ -e go ]; do sleep 0.1; done",
        });
        const shellStatus = async () =>
          (await world.server.messages(id)).flatMap(({ parts }) => parts).find(({ type }) => type === "tool")
            ?.status;
        await expect.poll(shellStatus).toBe("running");
        await continueWith(id, "Two.", 2);
        await continueWith(id, "Three.", 3);
        await writeFiles(world.agents.project, { go: "" });
        await shell;
        await expect.poll(shellStatus).toBe("completed");
      });
      return;
    }

    test("follows a turn in another process, which sends no events and leaves the session's record as it is", async () => {
      const { agents, scratch } = world;
      const terminal = await withAgents(
        scratch,
        agents.model,
        await startSandbox(1, agents.home, agents.model.baseUrl),
      );
      const { id } = await terminal.run([{ text: "Checking.", tools: [bash("true")] }]);
      await expect.poll(() => textsOf(id)).toContain("Checking.");
      await terminal.abort(id);
      await expect.poll(async () => (await world.server.messages(id)).at(-1).stopped).toBe(true);
      await terminal.stop();
    });

    test("reads a session with structured output, whose message list opencode refuses", async () => {
      const id = await world.agents.driver.createSession(world.agents.project, "Structured");
      const text = world.agents.promptFor([{ tools: [{ name: "StructuredOutput", input: { count: 3 } }] }]);
      const format = {
        type: "json_schema",
        schema: { type: "object", properties: { count: { type: "number" } } },
      };
      await world.agents.driver.session("POST", id, "/prompt_async", {
        parts: [{ type: "text", text }],
        format,
      });
      await expect.poll(() => textsOf(id)).toEqual([text, '{\n  "count": 3\n}']);
      await expect(world.agents.driver.session("GET", id, "/message")).rejects.toMatchObject({
        code: "refused",
      });
    });

    test("a session in a directory with a broken config is shown as unreadable and stops nothing", async () => {
      const directory = world.scratch.directory();
      const [broken, fine] = await world.whileCutOff(async () => {
        const ids = [
          await world.agents.driver.createSession(directory),
          await world.agents.driver.createSession(world.agents.project),
        ];
        await writeFiles(directory, { "opencode.json": '{ "agent": { "bad": { "mode": "nope" } } }' });
        await world.agents.stop();
        await world.agents.resume();
        return ids;
      });
      expect((await world.server.session(broken)).problem).toContain("ConfigInvalidError");
      expect((await world.server.session(fine)).synced).toBe(true);
      expect((await world.app.stats()).incomplete).toEqual(["Test has sessions that cannot be read."]);
    });
  });
});
