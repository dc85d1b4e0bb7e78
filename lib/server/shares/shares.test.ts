import { beforeAll, describe, expect, test, vi } from "vitest";
import { editsSchema } from "@/lib/contracts/shares";
import { writeFiles } from "@/lib/demo/repository";
import { bash, task } from "@/lib/demo/scripted-model";
import { fakeSecrets } from "@/lib/testing/fake-secrets";
import { pairings, sharingTeam } from "@/lib/testing/sharing-team";
import { personWants } from "../notices/choices";
import { shareServer } from "../servers/share-server";
import { setAudience } from "./audience";
import { addComment, deleteComment, listThreads, sendFeedback } from "./comments";
import { editDraft, eraseOldDrafts } from "./drafts";
import { exportSession, exportShare } from "./export-transcript";
import { createPublicLink, requireLinkedShare, setSharingSettings } from "./public-links";
import { publishDraft, revokeShare, updateShare, uploadShare } from "./publish";
import { getShare, listShares } from "./read-shares";
import { listSnapshotChanges } from "./read-snapshot";
import { askForReview, giveVerdict } from "./reviews";
import { requireShare } from "./share-access";

describe.each(pairings)("sharing a session of opencode %i", (dialect, engine) => {
  const { world, runSession, share, messagesOf, edit } = sharingTeam(dialect, engine);
  let [owner, reader, watcher] = [];
  beforeAll(() => {
    ({ owner, reader, watcher } = world);
  });

  const changesOf = async (id) =>
    (await listSnapshotChanges(owner.db, await requireShare(owner, id), { limit: 20 })).items;

  async function everythingIn(context, id) {
    const detail = await getShare(context, id);
    const threads = await Promise.all(
      [undefined, ...detail.subagents.map((each) => each.id)].map((subagent) =>
        messagesOf(context, id, { subagent }),
      ),
    );
    const exports = await Promise.all(
      ["markdown", "json"].map(async (format) => (await exportShare(context, id, format)).text()),
    );
    return JSON.stringify([
      detail,
      threads,
      exports,
      await changesOf(id),
      await listThreads(context, id, { limit: 500 }),
      await listShares(context, { list: "all", limit: 50 }),
    ]);
  }

  test("readers get exactly the preview, with no key, masked text, hidden output or dropped message anywhere", async () => {
    const key = fakeSecrets.openai;
    await writeFiles(world.agents.project, { "a.txt": "one\n", "b.txt": "two\n", "c.txt": "hidden-output" });
    const helper = task("Look", world.agents.promptFor([{ text: "Acme from below" }]));
    const steps = [
      {
        tools: [
          bash(`echo ${key} ACME /home/dev/x`),
          bash("cat c.txt"),
          edit("a.txt", "one", `Acme ${key}`),
          helper,
        ],
      },
      { tools: [edit("b.txt", "two", "dropped-edit")] },
      { text: "Done." },
    ];
    const { sessionId, turn } = await runSession(steps, { title: `Acme ${key}` });
    await turn(`Acme ${key}`);
    await turn("beyond-range");

    const id = await share(sessionId, { draft: true });
    await expect(getShare(reader, id)).rejects.toMatchObject({ code: "not_found" });
    const [, calls, editing] = await messagesOf(owner, id);
    await editDraft(
      owner,
      id,
      editsSchema.parse({
        turns: { to: 2 },
        masks: ["acme", "absent"],
        hidden: [{ messageId: calls.id, partId: calls.parts[1].id }],
        dropped: [editing.id],
      }),
    );
    const { revision, draft } = await getShare(owner, id);
    expect(draft.maskCounts.map(Boolean)).toEqual([true, false]);
    const previewed = await messagesOf(owner, id);
    await expect(publishDraft(owner, id, { revision: revision - 1 })).rejects.toMatchObject({
      code: "conflict",
    });
    await publishDraft(owner, id, { revision });

    expect(await messagesOf(watcher, id)).toEqual(previewed);
    const everything = await everythingIn(watcher, id);
    expect(everything).toContain("[masked] from below");
    expect(everything).toContain("~/x");
    expect(everything).not.toMatch(
      new RegExp(`acme|${key}|hidden-output|dropped-edit|beyond-range|/home/dev`, "i"),
    );
    expect(await changesOf(id)).toMatchObject([{ path: "a.txt", added: 1, removed: 1 }]);
    expect(await owner.db.selectFrom("shareSources").select("shareId").execute()).toEqual([]);
  });

  test("an update keeps masks and comments, and a later mask reaches the comments too", async () => {
    await writeFiles(world.agents.project, { "d.txt": "old\n" });
    const { sessionId, turn } = await runSession([
      { tools: [edit("d.txt", "old", "Initech")] },
      { text: "Acme" },
    ]);
    const id = await share(sessionId, { masks: ["acme"] });
    const [{ path, edits }] = await changesOf(id);
    const anchor = {
      messageId: edits[0].messageId,
      partId: edits[0].partId,
      line: { path, side: "new", number: 1 },
    };
    await addComment(reader, id, { body: "Why Initech?", anchor });
    await expect(
      addComment(reader, id, { body: "x", anchor: { ...anchor, line: { path, side: "new", number: 9 } } }),
    ).rejects.toMatchObject({ code: "invalid" });

    await turn("More on Acme");
    expect((await getShare(owner, id)).session.hasNewer).toBe(true);
    await expect(updateShare(reader, id, { latest: true, draft: false })).rejects.toMatchObject({
      code: "forbidden",
    });
    await updateShare(owner, id, { latest: true, draft: false });
    expect((await getShare(reader, id)).turns[1].text).toContain("More on [masked]");
    expect((await listThreads(reader, id, { limit: 5 })).items).toMatchObject([
      { subject: { label: "On d.txt, line 1", quote: "+Initech" } },
    ]);

    const preview = (await updateShare(owner, id, { latest: false, draft: true })).id;
    await editDraft(owner, preview, editsSchema.parse({ masks: ["acme", "initech"] }));
    expect(await everythingIn(reader, id)).toContain("Initech");
    expect((await publishDraft(owner, preview, { revision: 2 })).id).toBe(id);
    expect(await everythingIn(reader, id)).not.toMatch(/initech|acme/i);
  });

  async function publishWith(id, edits) {
    await editDraft(owner, id, editsSchema.parse(edits));
    await publishDraft(owner, id, { revision: (await getShare(owner, id)).revision });
  }
  async function hideAll(sessionId, type, word) {
    const id = await share(sessionId, { draft: true });
    expect(await everythingIn(owner, id)).toContain(word);
    const hidden = (await messagesOf(owner, id)).flatMap((message) =>
      message.parts
        .filter((part) => part.type === type)
        .map((part) => ({ messageId: message.id, partId: part.id })),
    );
    await publishWith(id, { hidden });
    expect(await everythingIn(reader, id)).not.toContain(word);
    return id;
  }

  test.runIf(dialect === 1)("a hidden attachment is not repeated in a note", async () => {
    const { id, sessionId } = await runSession();
    await world.agents.attach(
      id,
      world.agents.promptFor([{ text: "Seen." }]),
      "note.txt",
      "text/plain",
      btoa("payroll-figures"),
    );
    await world.settled(id, 2);
    await hideAll(sessionId, "file", "payroll-figures");
  });

  test.runIf(dialect === 2)("a hidden call takes its background job's result with it", async () => {
    await writeFiles(world.agents.project, { "late.txt": "late-output" });
    const call = bash("sleep 1; cat late.txt");
    call.input.background = true;
    const { id } = await world.agents.run([{ tools: [call] }, { text: "Done." }, { text: "More." }]);
    await world.settled(id, 3);
    await hideAll((await world.server.session(id)).id, "tool", "late-output");
  });

  test("a hidden edit is listed without its content", async () => {
    await writeFiles(world.agents.project, { "pay.txt": "before\n" });
    const { sessionId } = await runSession([
      { tools: [edit("pay.txt", "before", "salary-figures")] },
      { text: "Done." },
    ]);
    expect(await changesOf(await hideAll(sessionId, "tool", "salary-figures"))).toMatchObject([
      { path: "pay.txt", edits: [{ isHidden: true, lines: [] }] },
    ]);
  });

  test("a subagent that was resumed shows only the turns in range", async () => {
    const asking = (text) => task("Look", world.agents.promptFor([{ text }]));
    const { sessionId, turn } = await runSession([{ tools: [asking("first-answer")] }, { text: "Done." }]);
    const child = await owner.db
      .selectFrom("sessions")
      .selectAll()
      .where("parentId", "=", sessionId)
      .executeTakeFirstOrThrow();
    const again = asking("second-answer");
    again.input[dialect === 1 ? "task_id" : "sessionID"] = child.opencodeId;
    await turn("two", [{ tools: [again] }, { text: "Done." }]);
    await world.settled(child.opencodeId, 2);
    const id = await share(sessionId, { turns: { from: 2 } });
    const subagent = (await getShare(reader, id)).subagents[0].id;
    expect(JSON.stringify(await messagesOf(reader, id, { subagent }))).toContain("second-answer");
    expect(await everythingIn(reader, id)).not.toContain("first-answer");
  });

  test("masking more cannot lose a mask, and turns beyond the range count as new", async () => {
    const { sessionId, turn } = await runSession();
    await turn("AcmeCorp");
    await turn("last-words");
    const id = await share(sessionId, { masks: ["AcmeCorp"], turns: { to: 2 } });
    await giveVerdict(reader, id, { verdict: "changes-requested", body: "" });
    await publishWith((await updateShare(owner, id, { latest: false, draft: true })).id, { masks: [] });
    expect(await getShare(owner, id)).toMatchObject({
      session: { hasNewer: true },
      reviewers: [{ state: "changes-requested" }],
    });
    await updateShare(owner, id, { latest: true, draft: false });
    expect(await getShare(owner, id)).toMatchObject({
      session: { hasNewer: false },
      reviewers: [{ state: "requested" }],
    });
    expect(await everythingIn(reader, id)).toContain("last-words");
    expect(await everythingIn(reader, id)).not.toContain("AcmeCorp");
  });

  test("a file of another session updates no share, and an old preview is erased", async () => {
    const fileOf = async ({ sessionId }) =>
      Buffer.from(await (await exportSession(owner, sessionId, "json")).text());
    const session = await runSession();
    const { id } = await uploadShare(owner, await fileOf(session), { draft: false });
    await expect(
      uploadShare(owner, await fileOf(await runSession()), { draft: false, update: id }),
    ).rejects.toThrow("another session");
    await expect(
      uploadShare(owner, Buffer.from("\r\n".repeat(19) + "x".repeat(1e6)), { draft: false }),
    ).rejects.toThrow("not JSON");

    const preview = await share(session.sessionId, { draft: true });
    await owner.db.updateTable("shares").set({ updatedAt: 1 }).where("id", "in", [id, preview]).execute();
    await eraseOldDrafts(owner);
    await expect(getShare(owner, preview)).rejects.toMatchObject({ code: "not_found" });
    expect((await getShare(owner, id)).messageCount).toBeGreaterThan(0);
  });

  test("named people alone read it, are told of it, and an admin can revoke it unread", async () => {
    const id = await share((await runSession()).sessionId, { audience: ["READER@example.com"] });
    const notices = [];
    world.scratch.defer(
      world.app.bus.subscribe((event) => event.type === "notice" && notices.push(event.notice)),
    );
    const told = async () =>
      (
        await Promise.all(
          [owner, reader, watcher].map(async ({ db, actor }) =>
            (await personWants(db, actor, notices.at(-1))) ? actor.name : [],
          ),
        )
      ).flat();

    for (const outsider of [watcher, world.app])
      await expect(messagesOf(outsider, id)).rejects.toMatchObject({ code: "not_found" });
    const { id: threadId } = await addComment(reader, id, { body: "@审阅者 look" });
    expect(await told()).toEqual(["Owner"]);
    await askForReview(owner, id, [watcher.actor.id]);
    expect([await told(), (await listShares(watcher, { list: "waiting", limit: 5 })).items.length]).toEqual([
      ["审阅者"],
      1,
    ]);
    await addComment(owner, id, { body: "请@审阅者看", threadId });
    expect(await told()).toEqual(["Reader Two", "审阅者"]);
    await expect(deleteComment(owner, id, threadId)).rejects.toMatchObject({ code: "forbidden" });
    await expect(giveVerdict(owner, id, { verdict: "approved", body: "" })).rejects.toMatchObject({
      code: "invalid",
    });

    await setAudience(owner, id, []);
    expect([await told(), (await listShares(watcher, { list: "waiting", limit: 5 })).items]).toEqual([
      [],
      [],
    ]);
    expect((await listShares(world.app, { list: "all", limit: 1 })).items).toMatchObject([
      { id, title: null, project: null },
    ]);
    await revokeShare(world.app, id);
    expect(await owner.db.selectFrom("comments").select("id").where("shareId", "=", id).execute()).toEqual(
      [],
    );
  });

  test("a public link needs an admin's leave, expires, and does not come back", async () => {
    const id = await share((await runSession()).sessionId);
    await expect(createPublicLink(owner, id, 1)).rejects.toThrow(/Public links are off/);
    await expect(setSharingSettings(owner, { publicLinks: true })).rejects.toMatchObject({
      code: "forbidden",
    });
    await setSharingSettings(world.app, { publicLinks: true });
    const token = (await createPublicLink(owner, id, 1)).url.split("/").at(-1);
    expect([
      (await requireLinkedShare(world.app, token)).id,
      (await getShare(reader, id)).publicLink,
    ]).toEqual([id, null]);

    const later = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 86_400_001);
    await expect(
      requireLinkedShare(world.app, token).finally(() => later.mockRestore()),
    ).rejects.toMatchObject({ code: "not_found" });
    for (const publicLinks of [false, true]) await setSharingSettings(world.app, { publicLinks });
    await expect(requireLinkedShare(world.app, token)).rejects.toMatchObject({ code: "not_found" });
  });

  test("comments go back as a prompt that keeps the session's agent, only from those who may act", async () => {
    const { driver, project, promptFor } = world.agents;
    const text = promptFor([{ text: "Planned." }]);
    const session =
      dialect === 1
        ? await driver.createSession(project, text)
        : (
            await driver.call("POST", "/api/session", {
              title: text,
              agent: "plan",
              location: { directory: project },
            })
          ).id;
    await (dialect === 1
      ? driver.session("POST", session, "/prompt_async", { agent: "plan", parts: [{ type: "text", text }] })
      : driver.prompt(session, text));
    await world.settled(session, 1);
    await writeFiles(project, { "private.txt": "file-content" });
    const id = await share((await world.server.session(session)).id);
    const body = `${promptFor([{ text: "Noted." }])} @private.txt !\`cat private.txt\``;
    const feedback = { threads: [(await addComment(watcher, id, { body })).id], note: "" };

    await expect(sendFeedback(watcher, id, feedback)).rejects.toMatchObject({ code: "forbidden" });
    await expect(sendFeedback(reader, id, { ...feedback, expected: "Other words" })).rejects.toMatchObject({
      code: "conflict",
    });
    await sendFeedback(reader, id, feedback);
    await world.settled(session, 2);
    const messages = await world.server.messages(session);
    expect(messages.findLast(({ role }) => role === "assistant")).toMatchObject({
      agent: "plan",
      parts: [{ text: "Noted." }],
    });
    expect(JSON.stringify(messages)).not.toContain("file-content");
  });

  test("it takes the right to act, and outlives its session and its server", async () => {
    const { id: opencodeId, sessionId } = await runSession();
    const id = await share(sessionId);
    await shareServer(world.app, world.serverId, { everyone: "sees", people: [] });
    await expect(share(sessionId)).rejects.toMatchObject({ code: "forbidden" });
    await world.agents.remove(opencodeId);
    await world.agents.stop();
    expect((await messagesOf(reader, id))[1].parts).toMatchObject([{ text: "Done." }]);
    await expect(revokeShare(reader, id)).rejects.toMatchObject({ code: "forbidden" });
    await revokeShare(owner, id);
    await expect(getShare(owner, id)).rejects.toMatchObject({ code: "not_found" });
  });
});
