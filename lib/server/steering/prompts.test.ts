import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, inject, test } from "vitest";
import { auditQuerySchema } from "@/lib/contracts/audit";
import { newSessionSchema, promptSchema } from "@/lib/contracts/steering";
import { bash } from "@/lib/demo/scripted-model";
import { heldText } from "@/lib/testing/agents";
import { openProject } from "@/lib/testing/edited-project";
import { followedServer } from "@/lib/testing/followed-server";
import { onePixel, withMoreChoices } from "@/lib/testing/more-choices";
import { member, viewer } from "@/lib/testing/runtime";
import { listAudit } from "../audit/read-audit";
import { newSecret } from "../ids";
import { stopSession } from "./change-session";
import { findFiles, readChoices } from "./choices";
import { promptSession, startSession } from "./send-prompt";

const commands = {
  ".opencode/commands/explain.md": "---\ndescription: Explains\n---\nExplain this well: $ARGUMENTS\n",
  ".opencode/commands/count.md": "Count !`echo counted $1` and then $2\n",
  ".opencode/commands/show.md": "Look at @$1\n",
  ".opencode/commands/hand.md": "---\nagent: general\nsubtask: true\n---\n$ARGUMENTS\n",
  ".env": "SHOP_NOTE=wombat-burrow\n",
  "src/basket.ts": "export const basket = 'wicker';\n",
};

describe.each([1, 2])("prompts on opencode %i", (dialect) => {
  const world = followedServer(
    dialect,
    dialect === 2 && inject("postgresUrl") ? "postgres" : "sqlite",
    withMoreChoices,
  );
  const asMember = () => world.app.as(member);
  const start = (checkoutId, prompt) =>
    startSession(asMember(), newSessionSchema.parse({ checkoutId, ...prompt }));
  const send = ({ id }, prompt) => promptSession(asMember(), id, promptSchema.parse(prompt));
  const promptsOf = async ({ opencodeId }) =>
    (await world.server.messages(opencodeId)).filter(({ role }) => role === "user");
  const lastAnswer = async ({ opencodeId }) =>
    (await world.server.messages(opencodeId)).findLast(({ role }) => role === "assistant");
  const says = (text = "Fine.") => world.agents.promptFor([{ text }]);
  let project: Awaited<ReturnType<typeof openProject>>;
  const open = async () => (project ??= await openProject(world, commands));

  async function begun(prompt = {}) {
    const session = await start((await open()).id, { text: says(), ...prompt });
    await world.settled(session.opencodeId, 1);
    return session;
  }

  test("the choices are the server's own, without its keys", async () => {
    const { id } = await open();
    const choices = await readChoices(world.app, { checkoutId: id });
    expect(choices.agents.map(({ name }) => name).sort()).toEqual(["build", "lost", "plan"]);
    expect(choices.subagents.map(({ name }) => name)).toContain("general");
    expect(choices.commands).toContainEqual(
      expect.objectContaining({ name: "explain", description: "Explains" }),
    );
    expect(choices.models).toContainEqual({
      id: "scripted/m2",
      variants: expect.arrayContaining(["deep"]),
      context: 200_000,
    });
    expect(JSON.stringify(choices)).not.toMatch(/apiKey|baseURL/);
    await expect
      .poll(async () => (await findFiles(world.app, { checkoutId: id }, "bask")).items)
      .toContain("src/basket.ts");
  });

  test("a session starts with the chosen agent, model, variant and image, and keeps them", async () => {
    const text = says();
    const images = [{ name: "dot.png", mime: "image/png", base64: onePixel }];
    const session = await begun({ text, agent: "plan", model: "scripted/m2", variant: "deep", images });
    const chosen = { agent: "plan", model: "scripted/m2", variant: "deep" };
    expect(await lastAnswer(session)).toMatchObject(chosen);
    expect(world.agents.model.heard(text)).toContain("data:image/png");

    await send(session, { text: says() });
    await world.settled(session.opencodeId, 2);
    expect(await lastAnswer(session)).toMatchObject(chosen);

    await send(session, { text: says(), agent: "build", model: "scripted/m2" });
    await world.settled(session.opencodeId, 3);
    expect(await lastAnswer(session)).toMatchObject({ agent: "build", variant: undefined });
  });

  test("a prompt, its cost and its audit row bear the sender's name, and one from a terminal does not", async () => {
    const session = await begun();
    await world.agents.driver.prompt(session.opencodeId, says());
    await world.settled(session.opencodeId, 2);
    expect((await promptsOf(session)).map(({ author }) => author)).toEqual(["Member", undefined]);
    const paid = await world.app.db
      .selectFrom("ledger")
      .select("payer")
      .where("sessionId", "=", session.id)
      .where("source", "like", "msg%")
      .orderBy("at")
      .execute();
    expect(paid.map(({ payer }) => payer)).toEqual(["member", `server ${world.serverId}`]);
    const { items } = await listAudit(world.app, auditQuerySchema.parse({}));
    expect(items.slice(0, 2)).toMatchObject([
      { action: "session.prompt", actorName: "Member" },
      { action: "session.start", actorName: "Member" },
    ]);
  });

  test("a command for a subagent is paid by its sender, and claims no later prompt", async () => {
    const session = await begun();
    await promptSession(world.app, session.id, promptSchema.parse({ text: `/hand ${says()}` }));
    const payers = async () => {
      const [child] = (await world.server.session(session.opencodeId)).subagents;
      const rows = await world.app.db
        .selectFrom("ledger")
        .select("payer")
        .where("sessionId", "=", child.id)
        .where("source", "like", "msg%")
        .execute();
      return rows.map(({ payer }) => payer);
    };
    await expect.poll(payers).toEqual(["admin"]);
    const text = says();
    await world.agents.driver.prompt(session.opencodeId, text);
    await expect
      .poll(async () => (await promptsOf(session)).at(-1))
      .toMatchObject({ parts: [{ text }], author: undefined });
  });

  test("a prompt sent during a turn shows, or is said to be queued", async () => {
    const session = await begun();
    const held = heldText();
    await send(session, { text: world.agents.promptFor([held]) });
    held.write("Half ");
    await expect.poll(async () => (await lastAnswer(session)).parts.at(-1)?.text).toMatch(/Half/);
    await send(session, { text: says() });
    const counts = async () => [
      (await promptsOf(session)).length,
      (await world.server.session(session.opencodeId)).queuedBy,
    ];
    await expect.poll(counts).toEqual(dialect === 1 ? [3, []] : [2, ["Member"]]);
    held.end();
    await expect.poll(counts).toEqual([3, []]);
  });

  test("one id starts one session and sends one prompt, at once or later", async () => {
    const [{ id: checkoutId }, prompt] = [await open(), { id: newSecret(), text: says() }];
    const both = await Promise.allSettled([start(checkoutId, prompt), start(checkoutId, prompt)]);
    const session = both.find(({ value }) => value).value;
    expect((await start(checkoutId, prompt)).id).toBe(session.id);
    await world.settled(session.opencodeId, 1);
    expect(await promptsOf(session)).toHaveLength(1);
  });

  test("a prompt that arrived, though its answer was lost, is not sent again", async () => {
    const session = await begun();
    const prompt = { id: newSecret(), text: says() };
    await send(session, prompt);
    await world.app.db
      .updateTable("prompts")
      .set({ state: "unsure" })
      .where("sessionId", "=", session.id)
      .execute();
    await send(session, prompt);
    await world.settled(session.opencodeId, 2);
    expect(await promptsOf(session)).toHaveLength(2);
  });

  test("a prompt to a server that is away is refused, and goes through once it is back", async () => {
    const session = await begun();
    const prompt = { id: newSecret(), text: says() };
    await world.whileCutOff(() => expect(send(session, prompt)).rejects.toThrow(/nothing was sent/));
    await send(session, prompt);
    await world.settled(session.opencodeId, 2);
  });

  test("a prompt that is accepted and then fails shows why, until the next one", async () => {
    // 1.x leaves no message for a missing model. 2.x falls back to another, so there the provider refuses.
    const refusal = world.agents.promptFor([{ fail: { status: 400, message: "The model is absent" } }]);
    const session = await start(
      (await open()).id,
      dialect === 1 ? { text: says(), agent: "lost" } : { text: refusal },
    );
    const shown = async () => {
      const { state, failure } = await world.server.session(session.opencodeId);
      return [state, failure ?? (await world.server.messages(session.opencodeId)).at(-1)?.error];
    };
    await expect.poll(shown).toEqual(["failed", expect.stringMatching(/absent/)]);
    await send(session, { text: says(), agent: "build", model: "scripted/m1" });
    await expect.poll(shown).toEqual(["idle", undefined]);
  });

  test.each([
    [{ agent: "nobody" }, /no agent/],
    [{ agent: "general" }, /no agent/],
    [{ model: "scripted/none" }, /no model/],
    [{ model: "scripted/m1", variant: "deep" }, /no variant/],
    [{ text: "/explian this" }, /no command \/explian/],
  ])("%j is refused before anything is made", async (prompt, reason) => {
    const { id } = await open();
    const before = (await world.app.sessions()).items.length;
    await expect(start(id, { text: "Hello", ...prompt })).rejects.toThrow(reason);
    expect((await world.app.sessions()).items).toHaveLength(before);
  });

  test("a viewer cannot prompt", async () => {
    const { id } = await begun();
    await expect(promptSession(world.app.as(viewer), id, { text: "Hello", images: [] })).rejects.toThrow(
      /role/,
    );
  });

  test("a command runs with its arguments, is answered for at once, and can be stopped", async () => {
    const session = await begun({ agent: "plan" });
    const held = heldText();
    await send(session, { text: `/explain ${world.agents.promptFor([held])} in \`code\`` });
    await expect.poll(async () => (await promptsOf(session))[1]?.author).toBe("Member");
    expect((await promptsOf(session))[1].parts[0].text).toMatch(/^Explain this well: Task \w+ in `code`/);
    held.write("Half ");
    await expect.poll(async () => (await lastAnswer(session)).parts.at(-1)?.text).toMatch(/Half/);
    await stopSession(asMember(), session.id);
    await expect.poll(() => lastAnswer(session)).toMatchObject({ stopped: true, agent: "plan" });
    expect(await world.server.session(session.opencodeId)).toMatchObject({ failure: null });
  });

  test("arguments reach no shell and no file that the rules guard", async () => {
    const session = await begun();
    const marker = join(project.directory, "ran");
    for (const text of [
      `/explain !\`touch ${marker}\``,
      `/explain @a!\`touch ${marker}\``,
      `/review !\`touch ${marker}\``,
      `/count "1; touch ${marker}"`,
      "/explain @.env",
      "/show .env",
      "/show ./.env",
    ])
      await expect(send(session, { text }), text).rejects.toThrow(/without asking/);
    expect(existsSync(marker)).toBe(false);

    await send(session, { text: `/count 42 ${says()}` });
    await world.settled(session.opencodeId, 2);
    expect((await promptsOf(session))[1].parts[0].text).toMatch(/^Count counted 42/);
    await send(session, { text: "/show src/basket.ts" });
    await world.settled(session.opencodeId, 3);
  });

  test("a plain prompt is only text: nothing is run or attached, and the agent still has to ask", async () => {
    const { id, directory } = await open();
    const text = world.agents.promptFor([{ tools: [bash("echo asked")] }]);
    const session = await start(id, {
      text: `${text} !\`touch ${directory}/ran\` @.env file://${directory}/.env @general`,
    });
    expect((await world.requestOf(session.opencodeId)).summary).toBe("echo asked");
    expect(world.agents.model.heard(text)).not.toContain("wombat-burrow");
    expect(existsSync(join(directory, "ran"))).toBe(false);
  });
});

test.each([
  { tools: { bash: true } },
  { permission: [{ permission: "*", pattern: "*", action: "allow" }] },
  { parts: [{ type: "file", url: "file:///etc/hostname" }] },
  { images: [{ name: "a", mime: "image/png", base64: "file:///etc/hostname" }] },
  { images: [{ name: "a", mime: "text/plain", base64: "YQ==" }] },
])("a prompt with %j is not accepted", (extra) => {
  expect(promptSchema.safeParse({ text: "Hello", ...extra }).success).toBe(false);
});
