import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, inject, test } from "vitest";
import { historyQuerySchema } from "@/lib/contracts/history";
import { searchQuerySchema } from "@/lib/contracts/search";
import { newShareSchema } from "@/lib/contracts/shares";
import { bash, task } from "@/lib/demo/scripted-model";
import { heldText } from "@/lib/testing/agents";
import { enrol } from "@/lib/testing/enrol";
import { followedServer } from "@/lib/testing/followed-server";
import { listHistory } from "../history/read-history";
import { decideRequest } from "../inbox/answer-request";
import { search } from "../search/search";
import { listMessages } from "../sessions/read-messages";
import { listChanges, listTurns, readProgress } from "../sessions/read-outline";
import { createShare } from "../shares/publish";
import { compactSession, deleteSession, editSession, forkSession } from "./change-session";
import { planPurge, purgeSession } from "./purge";
import { promptSession } from "./send-prompt";
import { planRedo, planUndo, redo, undo } from "./undo";

const asksOnlyForEcho = (config) =>
  config.permission
    ? { permission: { bash: { "*": "allow", "echo *": "ask" } } }
    : { permissions: [{ action: "shell", resource: "echo *", effect: "ask" }] };

describe.each([1, 2])("steering on opencode %i", (dialect) => {
  const world = followedServer(
    dialect,
    dialect === 1 && inject("postgresUrl") ? "postgres" : "sqlite",
    asksOnlyForEcho,
  );
  const file = (name: string) => join(world.agents.project, name);
  const write = (name: string) => ({ name: "write", input: { filePath: file(name), content: "written\n" } });
  const textsOf = async ({ id }) =>
    (await listTurns(world.app, id, { limit: 500 })).items.map(({ text }) => text);
  const page = { limit: 20 };

  /** A session of these turns, each a list of steps that ends in an answer. */
  async function played(turns, opencodeId?) {
    opencodeId ??= await world.agents.driver.createSession(world.agents.project, "Played");
    await expect.poll(() => world.server.session(opencodeId)).toBeTruthy();
    const { id } = await world.server.session(opencodeId);
    const prompts = [];
    let answers = 0;
    for (const steps of turns) {
      prompts.push(world.agents.promptFor([...steps, { text: "Done." }]));
      await promptSession(world.app, id, { text: prompts.at(-1), images: [] });
      answers += steps.length + 1;
      await world.settled(opencodeId, answers);
    }
    return { id, opencodeId, prompts, messages: await world.server.messages(opencodeId) };
  }

  test("undo names the files first, a shell's too, restores them, and redo brings them back", async () => {
    writeFileSync(file(".gitignore"), "ignored.txt\n");
    const session = await played([
      [{ tools: [write("one.txt")] }],
      [{ tools: [write("two.txt"), write("ignored.txt"), bash("touch three.txt")] }],
    ]);
    const changed = async () =>
      (await listChanges(world.app, session.id, page)).items.map(({ path }) => path);
    expect(await changed()).toEqual(["ignored.txt", "one.txt", "two.txt"]);
    await expect
      .poll(() => planUndo(world.app, session.id))
      .toMatchObject({
        turns: 1,
        files: ["three.txt", "two.txt"],
        kept: ["ignored.txt"],
        resetsCheckout: false,
      });

    await undo(world.app, session.id);
    const present = () =>
      ["one.txt", "two.txt", "three.txt", "ignored.txt"].filter((name) => existsSync(file(name)));
    expect(present()).toEqual(["one.txt", "ignored.txt"]);
    expect(await changed()).toEqual(["one.txt"]);
    expect(await world.server.session(session.opencodeId)).toMatchObject({ undone: true });
    await expect(undo(world.app, session.id, session.messages.at(-1).id)).rejects.toThrow(/undone already/);

    await expect(compactSession(world.app, session.id)).rejects.toThrow(/undo final/);

    writeFileSync(file("one.txt"), "by hand\n");
    const plan = await planRedo(world.app, session.id);
    expect(plan).toMatchObject({ turns: 1, files: ["three.txt", "two.txt"] });
    if (plan.resetsCheckout) {
      for (const step of [redo, undo])
        await expect(step(world.app, session.id)).rejects.toThrow(/would overwrite/);
      expect(readFileSync(file("one.txt"), "utf8")).toBe("by hand\n");
      writeFileSync(file("one.txt"), "written\n");
    }
    await redo(world.app, session.id);
    expect(present()).toHaveLength(4);
    expect(readFileSync(file("one.txt"), "utf8")).toBe(plan.resetsCheckout ? "written\n" : "by hand\n");
    await expect(redo(world.app, session.id)).rejects.toThrow(/nothing to redo/);
  });

  test("a fork holds what precedes a prompt, or an answer's whole turn, and nothing undone", async () => {
    const session = await played([[], [], []]);
    const [, second] = session.messages.filter(({ role }) => role === "user");
    const [, secondAnswer] = session.messages.filter(({ role }) => role === "assistant");
    expect(await textsOf(await forkSession(world.app, session.id, second.id))).toEqual(
      session.prompts.slice(0, 1),
    );
    expect(await textsOf(await forkSession(world.app, session.id, secondAnswer.id))).toEqual(
      session.prompts.slice(0, 2),
    );
    expect(await textsOf(await forkSession(world.app, session.id))).toEqual(session.prompts);
    await undo(world.app, session.id, second.id);
    expect(await textsOf(await forkSession(world.app, session.id))).toEqual(session.prompts.slice(0, 1));
  });

  test.each([false, true])(
    "a fork keeps the session's agent and its own rules (empty: %s)",
    async (isEmpty) => {
      const { driver, project, promptFor } = world.agents;
      const { id: opencodeId } = await (dialect === 1
        ? driver.call("POST", `/session?directory=${project}`, {
            agent: "plan",
            permission: [{ permission: "bash", pattern: "pwd", action: "ask" }],
          })
        : driver.call("POST", "/api/session", {
            agent: "plan",
            location: { directory: project },
            permissions: [{ action: "shell", resource: "pwd", effect: "ask" }],
          }));
      const { id, messages } = await played([[]], opencodeId);
      const fork = await forkSession(
        world.app,
        id,
        isEmpty ? messages.find(({ role }) => role === "user").id : undefined,
      );
      await promptSession(world.app, fork.id, { text: promptFor([{ tools: [bash("pwd")] }]), images: [] });
      expect(await world.requestOf(fork.opencodeId)).toMatchObject({ summary: "pwd", agent: "plan" });
    },
  );

  test("progress has the context until a compaction, and errors can be listed alone", async () => {
    const session = await played([[{ tools: [bash("false")] }], []]);
    expect(await readProgress(world.app, session.id)).toMatchObject({
      turns: 2,
      errors: 1,
      context: 1100,
      latest: { model: "scripted/m1" },
    });
    const { items } = await listMessages(world.app, session.id, { limit: 40, only: "errors" });
    expect(items).toMatchObject([{ parts: [{ exitCode: 1 }] }]);

    await compactSession(world.app, session.id);
    await expect.poll(() => readProgress(world.app, session.id)).toMatchObject({ turns: 2, context: null });
  });

  test("rename and archive reach the server, and a deleted session is stopped and kept", async () => {
    const session = await played([[]]);
    const listed = async (archived) => (await world.app.sessions({ archived })).items.map(({ id }) => id);
    expect(await editSession(world.app, session.id, { title: "新しい名前", archived: true })).toMatchObject({
      title: "新しい名前",
      archived: true,
    });
    expect(await listed("true")).toEqual([session.id]);
    expect(await listed("false")).not.toContain(session.id);
    expect(await editSession(world.app, session.id, { archived: false })).toMatchObject({
      title: "新しい名前",
      archived: false,
    });

    await promptSession(world.app, session.id, { text: world.agents.promptFor([heldText()]), images: [] });
    await expect.poll(async () => (await world.server.session(session.opencodeId)).state).toBe("running");
    await expect(undo(world.app, session.id)).rejects.toThrow(/at work/);
    await deleteSession(world.app, session.id);
    expect(await world.server.session(session.opencodeId)).toMatchObject({ state: "gone" });
    expect(await textsOf(session)).toHaveLength(2);
    await expect(world.agents.driver.session("GET", session.opencodeId)).rejects.toThrow(/no longer/);
    await expect.poll(() => world.agents.isAtWork(session.opencodeId)).toBe(false);
  });

  test("a purge erases all text for good, subagents' too, and keeps the cost with its payer", async () => {
    const owner = await enrol(world.app, "admin");
    const { agents, app } = world;
    const opencodeId = await agents.driver.createSession(agents.project, "Quokka title");
    const { id } = await played([], opencodeId);
    const child = agents.promptFor([{ text: "Quokka child" }]);
    const text = `${agents.promptFor([{ tools: [task("Quokka errand", child)] }, { tools: [bash("echo quokka")] }, { text: "Quokka answer" }])} quokka`;
    await promptSession(owner, id, { text, images: [] });
    await decideRequest(owner, (await world.requestOf(opencodeId)).id, {
      decision: "reject",
      message: "No quokka",
    });
    await world.settled(opencodeId, 3);
    await expect
      .poll(async () => (await listHistory(app, historyQuerySchema.parse({ session: id }))).items)
      .toMatchObject([{ final: true }]);
    await createShare(owner, newShareSchema.parse({ sessionId: id }));
    const paid = async () =>
      (await app.stats({ by: "person" })).rows.find(({ key }) => key === owner.actor.id).cost;
    const before = await paid();

    expect(await planPurge(owner, id)).toEqual({ shares: 1, otherShares: 0 });
    await purgeSession(owner, id, true);
    await agents.driver.prompt(opencodeId, agents.promptFor([{ text: "Quokka again" }]));
    await expect.poll(() => agents.isAtWork(opencodeId)).toBe(false);
    await world.restartWheelhouse();

    for (const { name } of await world.app.db.introspection.getTables()) {
      if (name.startsWith("searchText")) continue;
      expect(JSON.stringify(await world.app.db.selectFrom(name).selectAll().execute()), name).not.toMatch(
        /quokka/i,
      );
    }
    expect((await search(world.app, searchQuerySchema.parse({ q: "quokka" }))).items).toEqual([]);
    expect(await world.server.messages(opencodeId)).toEqual([]);
    expect(await world.server.session(opencodeId)).toMatchObject({ purged: true, title: "Purged session" });
    expect((await world.app.sessions()).items.map((each) => each.id)).not.toContain(id);
    expect(
      (await world.app.stats({ by: "person" })).rows.find(({ key }) => key === owner.actor.id).cost,
    ).toBe(before);
  });
});
