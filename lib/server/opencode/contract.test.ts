import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { applyTextEdit } from "@/lib/contracts/live";
import { git } from "@/lib/demo/repository";
import { bash, costPerCall, task } from "@/lib/demo/scripted-model";
import { pinned } from "@/lib/local/binaries";
import { type Agents, heldText, startAgents } from "@/lib/testing/agents";
import { fakeSecrets } from "@/lib/testing/fake-secrets";
import { suiteScratch } from "@/lib/testing/runtime";
import { createMasker } from "../masking/masker";
import type { Adapter } from "./adapter";
import { connectOpencode, detectOpencode } from "./connect";
import { readMessage } from "./messages";
import { readFate } from "./waiting";

describe.each([1, 2])("the adapter for a real opencode %i", (dialect) => {
  const scratch = suiteScratch();
  const events = [];
  let agents: Agents;
  let adapter: Adapter;

  async function eventWhere(matches) {
    await expect.poll(() => events.some(matches)).toBe(true);
    return events.find(matches);
  }
  const askedIn = async (id) => (await eventWhere((event) => event.request?.session.id === id)).request;
  const turnEnd = (id) =>
    eventWhere((event) => event.type === "activity" && event.sessionId === id && !event.activity);
  const streamedIn = (id) =>
    events.filter((event) => event.type === "text" && event.sessionId === id).reduce(applyTextEdit, "");
  const read = async (id) =>
    (await adapter.listMessages(id, { limit: 200 })).messages.map(({ body }) => readMessage(dialect, body));
  const partsOf = async (id) => (await read(id)).flatMap(({ parts }) => parts);

  async function finish(steps, options?) {
    const { id } = await agents.run(steps, options);
    await turnEnd(id);
    return id;
  }

  beforeAll(async () => {
    agents = await startAgents(scratch, dialect);
    const connection = new AbortController();
    scratch.defer(() => connection.abort());
    adapter = await connectOpencode(
      agents.connection,
      createMasker([agents.connection.password]),
      connection.signal,
    );
    adapter.follow((event) => events.push(event)).catch(() => {});
    await new Promise((resolve) => setInterval(() => events.length > 0 && resolve(), 10).unref());
  });

  test("detects the version, and tells a wrong password apart", async () => {
    expect(adapter).toMatchObject({ dialect, version: pinned[dialect].version });
    await expect(detectOpencode({ ...agents.connection, password: "wrong" })).rejects.toMatchObject({
      code: "wrong_password",
    });
  });

  test("converts a turn with its reasoning, tool call and usage", async () => {
    const id = await finish([
      {
        reasoning: "Hm.",
        text: "Reading.",
        tools: [{ name: "read", input: { filePath: join(agents.project, "README.md") } }],
      },
    ]);
    const [prompt, first, last] = await read(id);
    expect(prompt).toMatchObject({ role: "user", parts: [{ type: "text" }] });
    expect(first).toMatchObject({
      role: "assistant",
      finished: true,
      agent: "build",
      model: "scripted/m1",
      cost: costPerCall,
      tokens: { input: 600, output: 80, reasoning: 20, cacheRead: 400, cacheWrite: 0 },
      parts: [
        { type: "reasoning", text: "Hm." },
        { type: "text", text: "Reading." },
        { type: "tool", name: "read", status: "completed", output: expect.stringContaining("1: # shop") },
      ],
    });
    expect(last.parts).toMatchObject([{ text: "Done." }]);
  });

  test("pages messages from the newest back, without gaps", async () => {
    const look = (pattern) => ({ tools: [{ name: "glob", input: { pattern } }] });
    const id = await finish([look("*.a"), look("*.b"), look("*.c")]);
    const paged = [];
    let cursor: string;
    do {
      const page = await adapter.listMessages(id, { limit: 2, cursor });
      paged.unshift(...page.messages.map((message) => message.id));
      cursor = page.olderCursor;
    } while (cursor);
    expect(paged.length).toBeGreaterThanOrEqual(5);
    expect(paged).toEqual(
      (await adapter.listMessages(id, { limit: 200 })).messages.map((message) => message.id),
    );
  });

  test("gives clones, worktrees and subdirectories one repository, and a plain directory none", async () => {
    const [clone, worktree, plain] = [
      scratch.directory(),
      join(scratch.directory(), "tree"),
      scratch.directory(),
    ];
    await git(agents.project, "clone", "--quiet", ".", clone);
    await git(agents.project, "worktree", "add", "--quiet", worktree);
    mkdirSync(join(clone, "apps", "web"), { recursive: true });
    const ids = [];
    for (const directory of [agents.project, join(clone, "apps", "web"), worktree, plain])
      ids.push(await agents.driver.createSession(directory));

    const { sessions: listed } = await adapter.listSessions();
    const sessions = ids.map((id) => listed.find((session) => session.id === id));
    const repository = sessions[0].repository.id;
    expect(sessions.map((session) => session.repository?.id)).toEqual([
      repository,
      repository,
      repository,
      undefined,
    ]);
    expect(sessions.map((session) => session.checkout)).toEqual([agents.project, clone, worktree, plain]);
    expect((await adapter.listSessions(sessions[3].updatedAt)).sessions.map(({ id }) => id)).toContain(
      ids[3],
    );
    expect((await adapter.getSession(ids[1])).fingerprint).toBe(sessions[1].fingerprint);
  });

  test("reports the whole command of a request, in an oddly named directory, and runs it when allowed", async () => {
    const directory = scratch.directory("项目 50% & more");
    const command = "cd . && for name in one two; do touch $name; done";
    const { id } = await agents.run([{ tools: [bash(command)] }], { directory });
    const request = await askedIn(id);
    expect(request.content).toMatchObject({
      kind: "permission",
      action: "bash",
      summary: command,
      input: { command },
    });
    const listed = await adapter.listRequests({ id, directory });
    expect(await Promise.all(listed.map(adapter.readRequest))).toEqual([request]);
    expect(await readFate(adapter, request)).toBe("waiting");

    await adapter.reply(request, { decision: "once" });
    await turnEnd(id);
    expect(existsSync(join(directory, "two"))).toBe(true);
    expect(events).toContainEqual({
      type: "request-answered",
      askerId: id,
      requestId: request.id,
      decision: "once",
    });
    expect(await readFate(adapter, request)).toBe("allowed");
    await expect(adapter.reply(request, { decision: "once" })).rejects.toMatchObject({ code: "not_found" });
  });

  test("shows an edit's diff, and passes a rejection's reason to the model", async () => {
    const input = { filePath: join(agents.project, "README.md"), oldString: "# shop", newString: "# store" };
    const { id, prompt } = await agents.run([{ tools: [{ name: "edit", input }] }]);
    const request = await askedIn(id);
    expect(request.content).toMatchObject({
      action: "edit",
      summary: "README.md",
      diff: expect.stringContaining("+# store"),
    });
    await adapter.reply(request, { decision: "reject", message: "Keep the name" });
    await turnEnd(id);
    expect(agents.model.heard(prompt)).toContain("Keep the name");
  });

  test("carries a question and its answers", async () => {
    const options = ["Red", `Blue ${fakeSecrets.npm}`].map((label) => ({
      label,
      description: `In ${label}`,
    }));
    const questions = [
      { header: "One", question: "Which?", options },
      { header: "Many", question: "And?", options, multiple: true },
    ];
    const { id, prompt } = await agents.run([{ tools: [{ name: "question", input: { questions } }] }]);
    const request = await askedIn(id);
    expect(request.content.questions).toMatchObject([
      { text: "Which?", multiple: false, freeText: true },
      { multiple: true },
    ]);
    expect(await readFate(adapter, request)).toBe("waiting");
    await adapter.reply(request, { decision: "answer", answers: [["Mauve"], ["Red", "Blue [masked]"]] });
    await turnEnd(id);
    expect(agents.model.heard(prompt)).toMatch(new RegExp(`Mauve.*Red, Blue ${fakeSecrets.npm}`));
  });

  test.each([
    ["abort", "aborted"],
    ["remove", "deleted"],
  ])("knows that after %s a request is %s", async (ending, fate) => {
    const { id } = await agents.run([{ tools: [bash("touch never")] }]);
    const request = await askedIn(id);
    await agents[ending](id);
    expect(await readFate(adapter, request)).not.toBe("waiting");
    await expect.poll(() => readFate(adapter, request)).toBe(fate);
  });

  test("streams text, masked even when a secret is split across pieces", async () => {
    const answer = heldText();
    const { id } = await agents.run([{ text: answer.text }]);
    answer.write(`Use this ${fakeSecrets.github.slice(0, 20)}`);
    await expect.poll(() => streamedIn(id)).toBe("Use this ");
    expect(await partsOf(id)).toContainEqual(
      expect.objectContaining({ streaming: true, id: events.findLast(({ partId }) => partId).partId }),
    );
    answer.write(`${fakeSecrets.github.slice(20)} today`);
    answer.end();
    await turnEnd(id);
    expect(streamedIn(id)).toBe("Use this [masked] today");
    expect(JSON.stringify([events, await read(id)])).not.toContain("ghp_");
  });

  test("masks the server's password, which commands inherit, and keys in titles and requests", async () => {
    const { id } = await agents.run([{ tools: [bash(`env; echo ${fakeSecrets.npm}`)] }], {
      title: `Rotate ${fakeSecrets.npm}`,
    });
    const request = await askedIn(id);
    await adapter.reply(request, { decision: "once" });
    await turnEnd(id);
    const seen = JSON.stringify([
      request,
      await adapter.listSessions(),
      await adapter.listMessages(id, { limit: 200 }),
    ]);
    expect(seen).toContain("OPENCODE_SERVER_PASSWORD=[masked]");
    expect(seen).not.toContain(agents.connection.password);
    expect(seen).not.toContain(fakeSecrets.npm);
  });

  test("links a subagent to its parent and to the call that started it", async () => {
    const id = await finish([
      { tools: [task("Look around", agents.promptFor([{ text: "Nothing here." }]))] },
    ]);
    const { subagent } = (await partsOf(id)).find(({ name }) => name === "task");
    expect(await adapter.getSession(subagent)).toMatchObject({ parentId: id });
  });

  test("reports a provider's error, a retry and a stop", async () => {
    const failed = await finish([{ fail: { status: 400, message: "Bad prompt" } }]);
    // 1.x reports idle before it has stored the error.
    await expect.poll(async () => (await read(failed)).at(-1).error).toContain("Bad prompt");

    const { id } = await agents.run([{ fail: { status: 429, message: "Slow down" } }]);
    await eventWhere((event) => event.sessionId === id && event.activity?.retry);
    expect(await adapter.listActivity([agents.project])).toHaveProperty(id);
    await adapter.stop(id);
    await turnEnd(id);

    const answer = heldText();
    const stopped = await agents.run([{ text: answer.text }]);
    answer.write("Half ");
    await expect.poll(() => streamedIn(stopped.id)).toBe("Half ");
    await adapter.stop(stopped.id);
    await expect
      .poll(async () => (await read(stopped.id))[1])
      .toMatchObject({ stopped: true, error: undefined });
  });

  test("converts attachments and compactions", async () => {
    const id = await agents.driver.createSession(agents.project, "Files");
    await agents.attach(id, agents.promptFor([]), "notes.txt", "text/plain", btoa("hello"));
    await turnEnd(id);
    await agents.compact(id);
    await expect
      .poll(() => partsOf(id))
      .toContainEqual(expect.objectContaining({ kind: "compaction", title: "Context compacted" }));
    expect(await partsOf(id)).toContainEqual(
      expect.objectContaining({ type: "file", name: "notes.txt", stored: true }),
    );
  });
});
