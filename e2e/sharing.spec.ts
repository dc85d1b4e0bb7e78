import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@/lib/demo/repository";
import { bash } from "@/lib/demo/scripted-model";
import { startAgents } from "@/lib/testing/agents";
import { runOpencode } from "@/lib/testing/opencode-command";
import { runClient } from "@/lib/testing/run-command";
import { expect, firstAdmin, navigate, open, startTeam, test, transcriptOf } from "./fixtures";

const startUnasked = (scratch, dialect) =>
  startAgents(scratch, dialect, () => (dialect === 1 ? { permission: {} } : { permissions: [] }));

async function choose(page, item) {
  await page.getByRole("button", { name: "More actions" }).click();
  await page.getByRole("button", { name: item }).click();
}

const submit = (page, name) => page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
const showTab = (page, name) =>
  page.getByRole("group", { name: "View" }).getByRole("button", { name }).click();

for (const dialect of [1, 2] as const) {
  test(`opencode ${dialect}: share, comment, request changes, send to the agent, update, approve, revoke`, async ({
    page,
    browser,
    scratch,
  }) => {
    const { agents, wheelhouse, visit, pathOf } = await startTeam(
      scratch,
      page,
      dialect,
      await startUnasked(scratch, dialect),
    );
    const other = await (await browser.newContext()).newPage();
    scratch.defer(() => other.context().close());
    const invitation = await wheelhouse.api("/invites", "POST", {
      email: "reviewer@example.com",
      role: "viewer",
    });
    await other.request.post(`${wheelhouse.url}/api/join`, {
      data: {
        token: new URL(invitation.url).searchParams.get("token"),
        name: "Second reader",
        password: firstAdmin.password,
      },
    });
    const received = [];
    // On the way, since the browser keeps no body of a response that the page stopped reading.
    await other.route(/reviews|api\/shares/, async (route) => {
      const response = await route.fetch();
      received.push(await response.text());
      await route.fulfill({ response });
    });

    await writeFiles(agents.project, {
      "total.js": "const a = 1;\nfloor(a);\n",
      "list.txt": "hidden-output",
    });
    const edit = (oldString, newString) => ({
      name: "edit",
      input: { filePath: join(agents.project, "total.js"), oldString, newString },
    });
    const { id } = await agents.run(
      [
        { tools: [bash("cat list.txt")] },
        { tools: [edit("floor", "ceil")] },
        { text: "Rounded for Initech." },
      ],
      { title: "Round the totals" },
    );
    await visit(await pathOf(id));
    await expect(page.getByText("Rounded for Initech.")).toBeVisible();

    await page.getByRole("button", { name: "Share", exact: true }).click();
    await page.getByLabel("Text to mask").fill("initech");
    await page.keyboard.press("Enter");
    await expect(transcriptOf(page)).toContainText("Rounded for [masked].");
    await page.getByRole("button", { name: "Hide its output" }).first().click();
    await expect(transcriptOf(page)).toContainText("Output left out");
    await page.getByRole("button", { name: "Share…" }).click();
    await expect(page.getByRole("radio", { name: /The team/ })).toBeChecked();
    await submit(page, "Share");
    await page.getByRole("button", { name: "Ask for a review" }).click();
    await page.getByRole("checkbox", { name: /Second reader/ }).check();
    await submit(page, "Ask");
    await expect(page.getByRole("region", { name: "Reviewers" })).toContainText("Asked to review");
    const link = page.url();
    expect((await fetch(link, { redirect: "manual" })).headers.get("location")).toContain("/sign-in");

    await open(other, `${wheelhouse.url}/reviews?list=waiting`);
    await other.getByRole("link", { name: /Round the totals/ }).click();
    await other.getByRole("button", { name: "Comment on this tool call" }).first().click();
    await other.keyboard.type("What was in there, @Fir");
    await other.getByRole("button", { name: `Mention ${firstAdmin.name}` }).click();
    await other.keyboard.press("Control+Enter");
    await expect(transcriptOf(page)).toContainText(`What was in there, @${firstAdmin.name}`);
    await page.getByRole("button", { name: "Reply" }).click();
    await page.keyboard.type("Only names.");
    await page.keyboard.press("Control+Enter");
    await expect(transcriptOf(other)).toContainText("Only names.");
    await other.getByRole("button", { name: "Resolve" }).click();

    const wish = agents.promptFor([
      { tools: [edit("ceil", "round")] },
      { text: "Now it rounds, for Initech." },
    ]);
    await showTab(other, "Files 1");
    await other.getByRole("button", { name: "Split" }).click();
    await other.getByRole("button", { name: "Comment on line 2" }).click();
    await other.keyboard.type(wish);
    await other.keyboard.press("Control+Enter");
    await other.getByRole("button", { name: "Review…" }).click();
    await other.getByRole("radio", { name: "Request changes" }).check();
    await submit(other, "Submit review");
    await expect(page.getByRole("region", { name: "Reviewers" })).toContainText("Requested changes");

    await showTab(page, "Comments 3");
    await page
      .getByRole("region", { name: /Thread by/ })
      .filter({ hasText: wish })
      .getByRole("checkbox")
      .check();
    await page.getByRole("button", { name: "Send to the agent…" }).click();
    await submit(page, "Send");
    await expect.poll(() => agents.model.heard(wish)).toContain("On total.js, line 2\\n> +ceil(a);");
    await expect
      .poll(async () => JSON.stringify(await wheelhouse.api(`${await pathOf(id)}/messages`)))
      .toContain("Now it rounds");
    await page.getByRole("button", { name: "Add new turns…" }).click();
    await expect(transcriptOf(page)).toContainText("Now it rounds, for [masked].");
    await page.getByRole("button", { name: "Update…" }).click();
    await submit(page, "Update");

    const file = other.getByRole("region", { name: "total.js" });
    await expect(file).toContainText("+round(a);");
    await expect(file).toContainText(wish);
    await other.getByRole("button", { name: "Review…" }).click();
    await submit(other, "Submit review");
    await expect(page.getByRole("region", { name: "Reviewers" })).toContainText("Approved");

    await page.getByRole("button", { name: "Access" }).waitFor();
    await choose(page, "Revoke…");
    await submit(page, "Revoke");
    await expect(other.getByText("This share is not available")).toBeVisible();
    expect((await other.request.get(link)).status()).toBe(404);
    await other.unrouteAll({ behavior: "wait" });
    expect(received.join()).toContain("Rounded for [masked]");
    expect(received.join()).not.toMatch(/initech|hidden-output/i);
  });

  test(`opencode ${dialect}: the command shares this directory's latest session, followed or not, and a file`, async ({
    page,
    scratch,
  }) => {
    const { agents, wheelhouse, pathOf } = await startTeam(scratch, page, dialect);
    const stranger = await startAgents(scratch, dialect);
    const bin = scratch.directory("bin");
    symlinkSync(agents.options.binary, join(bin, "opencode"));

    async function share(where, ...args) {
      const env = { ...where.options.env, PATH: `${bin}:${process.env.PATH}` };
      return runClient(wheelhouse, ["share", ...args], { env, cwd: where.project });
    }
    const detailOf = (stdout) => wheelhouse.api(`/shares/${stdout.trim().split("/reviews/")[1]}`);
    async function finish(where, title) {
      const { id, prompt } = await where.run([{ text: "Done." }], { title });
      await expect
        .poll(async () => where.model.heard(prompt) !== "" && !(await where.isAtWork(id)))
        .toBe(true);
      return id;
    }

    await finish(agents, "Earlier");
    const path = await pathOf(await finish(agents, "Followed"));
    await expect.poll(async () => (await wheelhouse.api(`${path}/messages`)).items.length).toBeGreaterThan(1);
    expect(await detailOf(await share(agents))).toMatchObject({
      title: "Followed",
      audience: "team",
      session: { canAct: true },
    });

    const inCi = await finish(stranger, "In CI");
    const file = join(scratch.directory(), "export.json");
    writeFileSync(file, `\uFEFF${await runOpencode(stranger, "export", inCi)}`, "utf16le");
    await stranger.stop();
    expect(await detailOf(await share(stranger))).toMatchObject({ title: "In CI", session: null });
    expect(await detailOf(await share(stranger, file, "--to", firstAdmin.email))).toMatchObject({
      title: "In CI",
      audience: [{ name: firstAdmin.name }],
    });
    await expect(share(stranger, "ses_missing")).rejects.toThrow(/has the session ses_missing/);
  });
}

test("a dropped file becomes a share, whose public link shows no comments and dies at once", async ({
  page,
  browser,
  scratch,
}) => {
  const { wheelhouse, visit } = await startTeam(scratch, page, 2);
  const messages = Array.from({ length: 300 }, (_, index) => ({
    id: `msg_${index}`,
    type: "user",
    text: `Prompt number ${index + 1}.`,
    time: { created: index },
  }));
  const drop = async (text) => {
    const dataTransfer = await page.evaluateHandle((content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], "export.json"));
      return transfer;
    }, text);
    await page.getByRole("region", { name: "Reviews" }).dispatchEvent("drop", { dataTransfer });
  };
  await visit("/settings/sharing");
  await page.getByRole("checkbox", { name: /Allow links/ }).check();
  await navigate(page, "Reviews");
  await drop("notes");
  await expect(page.getByRole("dialog")).toContainText("The file is not JSON.");
  await submit(page, "Close");
  expect(
    (await wheelhouse.send("/shares/upload", { method: "POST", body: Buffer.alloc(51 * 2 ** 20) })).status,
  ).toBe(413);

  await drop(
    JSON.stringify({
      info: { id: "ses_1", title: "Long", location: { directory: "/home/dev/shop" } },
      messages,
    }),
  );
  await page.getByLabel("First turn").selectOption("2");
  await expect(transcriptOf(page)).not.toContainText("Prompt number 1.");
  await page.getByRole("button", { name: "Share…" }).click();
  await submit(page, "Share");
  await page
    .getByRole("region", { name: "Turns" })
    .getByRole("button", { name: /number 150\./ })
    .click();
  await expect(transcriptOf(page).getByText("Prompt number 150.")).toBeInViewport();
  await page.getByRole("button", { name: "Comment on this message" }).first().click();
  await page.keyboard.type("For the team only");
  await page.getByRole("button", { name: "Comment", exact: true }).click();
  await expect(page.getByRole("button", { name: "Resolve" })).toBeVisible();
  await page.getByRole("button", { name: "Latest" }).click();
  await expect(transcriptOf(page).getByText("Prompt number 300.")).toBeInViewport();

  await page.getByRole("button", { name: "Access" }).click();
  await page.getByRole("button", { name: "Make a public link" }).click();
  const url = await page.getByLabel("Public link").inputValue();
  const guest = await (await browser.newContext()).newPage();
  scratch.defer(() => guest.context().close());
  await guest.goto(url);
  await expect(transcriptOf(guest)).toContainText("~/shop");
  await guest.getByRole("button", { name: /number 150\./ }).click();
  await expect(transcriptOf(guest).getByText("Prompt number 150.")).toBeInViewport();
  expect(await guest.content()).not.toMatch(/For the team only|First admin/);

  await page.getByRole("button", { name: "End it" }).click();
  await expect(page.getByRole("button", { name: "Make a public link" })).toBeVisible();
  expect((await guest.request.get(url)).status()).toBe(404);
});

test("the outline of a long share lands on its turn, however far the reader has scrolled", async ({
  page,
  scratch,
}) => {
  const { wheelhouse } = await startTeam(scratch, page, 1);
  const messages = Array.from({ length: 400 }, (_, index) => ({
    info: { id: `msg_${index}`, role: "user", time: { created: 1e12 + index } },
    parts: [{ id: `prt_${index}`, type: "text", text: `Prompt ${index + 1}.` }],
  }));
  const { url } = await wheelhouse.api("/shares/upload", "POST", { info: { id: "ses_long" }, messages });
  await open(page, url);
  const shown = (turn) => transcriptOf(page).getByText(`Prompt ${turn}.`);
  async function goTo(turn) {
    await page.getByRole("button", { name: `Prompt ${turn}.` }).click();
    await expect(shown(turn)).toBeInViewport();
  }
  async function wheelUpTo(turn) {
    await transcriptOf(page).hover();
    await expect(async () => {
      await page.mouse.wheel(0, -200);
      await expect(shown(turn)).toBeInViewport({ timeout: 300 });
    }).toPass({ intervals: [0] });
  }

  await goTo(300);
  await wheelUpTo(285);
  await goTo(300);
  await goTo(10);
  await goTo(300);
  await wheelUpTo(280);
  await page.getByText("Files 0").first().click();
  await expect(transcriptOf(page)).toBeHidden();
  await page.getByText("Conversation").first().click();
  await expect(shown(281)).toBeInViewport();
});
