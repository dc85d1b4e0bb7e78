import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { createRepository, writeFiles } from "@/lib/demo/repository";
import { bash } from "@/lib/demo/scripted-model";
import { createMasker } from "@/lib/server/masking/masker";
import { connectOpencode, openWorkspace } from "@/lib/server/opencode/connect";
import { startAgents } from "@/lib/testing/agents";
import { fakeSecrets } from "@/lib/testing/fake-secrets";
import { suiteScratch } from "@/lib/testing/runtime";
import { readNumbers } from "./choose-projects";
import { createOffer } from "./offer";
import { offerWorkspace } from "./offer-workspace";
import { revealing, withinProjects } from "./within-projects";

// Wheelhouse makes none of these calls. The machine must refuse them all the same.
describe.each([1, 2])("what a machine offers of opencode %i", (dialect) => {
  const scratch = suiteScratch();
  const events = [];
  let [agents, diary, offer] = [];

  beforeAll(async () => {
    agents = await startAgents(scratch, dialect);
    // Its name begins like the revealed one's.
    diary = await createRepository(`${agents.project}-diary`, "diary");
    const connection = new AbortController();
    scratch.defer(() => connection.abort());
    const [masker, isRevealed] = [createMasker([agents.connection.password]), revealing([agents.project])];
    const adapter = withinProjects(
      await connectOpencode(agents.connection, masker, connection.signal),
      isRevealed,
    );
    const workspace = offerWorkspace(
      openWorkspace(agents.connection, dialect, true, connection.signal, masker),
      isRevealed,
      masker,
    );
    offer = (accepts, method, ...args) => createOffer(adapter, workspace, accepts)(method, args);
    await new Promise((resolve) => adapter.follow((event) => resolve(events.push(event))).catch(() => {}));
  });

  async function ask(command: string) {
    const { id } = await agents.run([{ tools: [bash(command)] }]);
    const find = () => events.find(({ request }) => request?.session.id === id)?.request;
    await expect.poll(find).toBeTruthy();
    return find();
  }

  test("nothing of another project is listed, told, read or steered", async () => {
    const { id } = await agents.run([{ text: "Dear diary", tools: [bash("echo diary")] }], {
      directory: diary,
      title: "diary",
    });
    await expect
      .poll(async () => JSON.stringify(await agents.driver.session("GET", id, "/message")))
      .toContain("echo diary");
    const { session } = await ask("echo shop");
    const told = [
      events,
      await offer("watch", "listSessions"),
      await offer("watch", "listActivity", [diary, agents.project]),
      await offer("watch", "listRequests", { id, directory: diary }),
      await offer("watch", "listRequests", { id, directory: agents.project }),
    ];
    expect(JSON.stringify(told)).toContain(session.id);
    expect(JSON.stringify(told)).not.toMatch(new RegExp(`diary|${id}`));
    for (const [method, ...args] of [
      ["getSession", id],
      ["listMessages", id, { limit: 5 }],
      ["stop", id],
      ["fork", id],
      ["createSession", diary],
      ["findFiles", diary, ""],
      ["onFiles", diary, "list", ""],
      ["onFiles", agents.project, "list", "../"],
      ["onFiles", agents.project, "read", "/etc/hostname"],
    ])
      await expect(offer("everything", method, ...args), method).rejects.toThrow(/no such thing/);
  });

  test("each level accepts only its own", async () => {
    const request = await ask("touch levels");
    const prompt = { id: "1", text: "Hello", images: [] };
    await expect(offer("watch", "reply", request, { decision: "once" })).rejects.toThrow(/only be watched/);
    await expect(offer("approvals", "reply", request, { decision: "always" })).rejects.toThrow(/no answer/);
    await expect(offer("approvals", "prompt", request.session.id, prompt)).rejects.toThrow(/only approvals/);
    await expect(offer("approvals", "onFiles", agents.project, "list", "")).rejects.toThrow(/only approvals/);
    await expect(offer("everything", "follow")).rejects.toThrow(/no call/);
    await offer("approvals", "reply", request, { decision: "once" });
    await expect.poll(() => existsSync(join(agents.project, "levels"))).toBe(true);
  });

  test("an answer that arrives after its turn was stopped is not passed on", async () => {
    const request = await ask("touch late");
    await agents.abort(request.session.id);
    await expect.poll(() => agents.isAtWork(request.session.id)).toBe(false);
    await expect(offer("approvals", "reply", request, { decision: "once" })).rejects.toThrow(
      /no longer pending/,
    );
    expect(existsSync(join(agents.project, "late"))).toBe(false);
  });

  test("a secret in a file stays on the machine", async () => {
    await writeFiles(agents.project, { "AGENTS.md": `日本語 ${fakeSecrets.openai}\r\n` });
    const sent = Buffer.from(
      await offer("everything", "onFiles", agents.project, "read", "AGENTS.md"),
      "base64",
    ).toString();
    expect(sent).toMatch(/^日本語 wheelhouse_[\w-]{43}\r\n$/);
    const unknown = `wheelhouse_${"a".repeat(43)}`;
    await expect(
      offer("everything", "onFiles", agents.project, "write", "AGENTS.md", unknown, sent),
    ).rejects.toThrow(/no longer has/);
  });
});

test.each([
  ["1 3-4", [1, 3, 4]],
  [" 2, 2 ,1", [2, 1]],
  ["１、３ – ４", [1, 3, 4]],
  ["", undefined],
  ["0", undefined],
  ["5", undefined],
  ["3-1", undefined],
  ["1 and 2", undefined],
])("%j chooses %j of four projects", (typed, numbers) => {
  expect(readNumbers(typed, 4)).toEqual(numbers);
});
