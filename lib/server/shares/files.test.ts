import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { writeFiles } from "@/lib/demo/repository";
import { bash } from "@/lib/demo/scripted-model";
import { fakeSecrets } from "@/lib/testing/fake-secrets";
import { runOpencode } from "@/lib/testing/opencode-command";
import { pairings, sharingTeam } from "@/lib/testing/sharing-team";
import { exportSession, exportShare } from "./export-transcript";
import { uploadShare } from "./publish";

describe.each(pairings)("exporting and uploading a session of opencode %i", (dialect, engine) => {
  const { world, runSession, share, messagesOf, edit } = sharingTeam(dialect, engine);
  let [owner, reader] = [];
  beforeAll(() => {
    ({ owner, reader } = world);
  });

  test("an export imports as a new session without rules, goes on working and costs nothing twice", async () => {
    await writeFiles(world.agents.project, { "e.txt": "old\n" });
    const { id, sessionId, turn } = await runSession([
      {
        reasoning: "Hm.",
        tools: [bash("echo 你好"), edit("e.txt", "old", "new"), edit("missing", "a", "b")],
      },
      { text: "Done." },
    ]);
    await world.agents.attach(
      id,
      world.agents.promptFor([{ text: "Seen." }]),
      "note.txt",
      "text/plain",
      btoa("attached"),
    );
    await world.settled(id, 3);
    const rule =
      dialect === 1
        ? { permission: [{ permission: "bash", pattern: "*", action: "allow" }] }
        : { permissions: [{ action: "shell", resource: "*", effect: "allow" }] };
    await world.agents.driver.session("PATCH", id, "", rule);
    const visible = (messages) =>
      messages
        .filter(({ parts }) => parts.length > 0)
        .map(({ role, parts }) => [
          role,
          parts.map(({ type, text, name, input, output, status, diff }) => ({
            type,
            text,
            name,
            input,
            output,
            status,
            diff,
          })),
        ]);
    const before = {
      messages: visible(await world.server.messages(id)),
      totals: (await world.app.stats()).totals,
    };

    for (const response of [
      await exportSession(owner, sessionId, "json"),
      await exportShare(owner, await share(sessionId), "json"),
    ]) {
      const json = await response.text();
      const { info } = JSON.parse(json);
      expect(json).not.toMatch(new RegExp(`${id}|"permissions?"`));
      const file = join(world.scratch.directory(), "export.json");
      writeFileSync(file, json);
      await runOpencode(world.agents, "import", file);
      await world.whileCutOff(async () => {});
      await expect.poll(async () => visible(await world.server.messages(info.id))).toEqual(before.messages);
      expect((await world.server.session(info.id)).directory).toBe(world.agents.project);
      if (response.headers.get("content-disposition").includes("session-")) {
        expect((await world.app.stats()).totals).toEqual(before.totals);
        continue;
      }
      const prompt = world.agents.promptFor([{ text: "Carried on." }]);
      await world.agents.driver.prompt(info.id, prompt);
      await world.settled(info.id, 4);
      expect(world.agents.model.heard(prompt)).toContain("你好");
    }
    await turn("The original is untouched");
  });

  test("a compacted session stays compacted when imported", async () => {
    const { id, sessionId } = await runSession([{ text: "Long ago." }]);
    await world.agents.compact(id);
    await expect
      .poll(async () =>
        (await world.server.messages(id)).some(({ agent, finished }) => agent === "compaction" && finished),
      )
      .toBe(true);
    const file = join(world.scratch.directory(), "export.json");
    const json = await (await exportSession(owner, sessionId, "json")).text();
    writeFileSync(file, json);
    await runOpencode(world.agents, "import", file);
    const prompt = world.agents.promptFor([{ text: "Carried on." }]);
    await world.agents.driver.prompt(JSON.parse(json).info.id, prompt);
    await expect.poll(() => world.agents.model.heard(prompt)).toContain("Carry on with the task");
    expect(world.agents.model.heard(prompt)).not.toContain("Long ago");
  });

  test("a file from opencode's own export is taken as people save it, and alters nothing else", async () => {
    const { id } = await runSession(
      [
        { tools: [bash(`echo 权限 ${fakeSecrets.openai}`)] },
        { text: "<img src=x> ![a](http://x/y) `<b>`\n```" },
      ],
      { title: "From a file" },
    );
    const json = await runOpencode(world.agents, "export", id);
    const before = [await world.app.stats(), await world.app.sessions()];
    const upload = (bytes) => uploadShare(owner, Buffer.from(bytes), { draft: false });
    const windows = json.replaceAll("\n", "\r\n");
    const forms = [
      json,
      `\uFEFF${windows}`,
      Buffer.from(`\uFEFF${windows}`, "utf16le"),
      Buffer.from(`\uFEFF${json}`, "utf16le").swap16(),
      `Exporting session: ${id}\n${json}`,
      JSON.stringify({ data: JSON.parse(json) }),
    ];
    const read = [];
    for (const form of forms) read.push(await messagesOf(reader, (await upload(form)).id));
    expect(read).toEqual(forms.map(() => read[0]));
    expect(read[0][1].parts[0].output).toContain("权限 [masked]");
    expect([await world.app.stats(), await world.app.sessions()]).toEqual(before);
    expect(await (await exportShare(reader, (await upload(json)).id, "markdown")).text()).toContain(
      "> \\<img src=x> \\![a](http://x/y) `<b>`\n> ```\n",
    );

    const { info, messages } = JSON.parse(json);
    for (const [bad, cause] of [
      ["", /empty/],
      ["# A transcript", /not JSON/],
      [json.slice(0, json.length / 2), /breaks off/],
      ['{"info": {},}', /damaged near line 1/],
      [json.replace('"messages":', '"messages"'), /damaged near line/],
      ['{"name": "shop"}', /not a session: info/],
      [JSON.stringify({ info, messages: [messages[0], 5] }), /Message 2/],
      [JSON.stringify({ info, messages: [] }), /no messages/],
    ])
      await expect(upload(bad)).rejects.toMatchObject({
        code: "invalid",
        message: expect.stringMatching(cause),
      });
  });
});
