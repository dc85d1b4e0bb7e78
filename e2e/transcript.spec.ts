import { join } from "node:path";
import { longSessionTitle } from "@/lib/demo/history/generate-sessions";
import { seedHistory, startOnHistory } from "@/lib/demo/history/seed-history";
import { writeFiles } from "@/lib/demo/repository";
import { bash, task } from "@/lib/demo/scripted-model";
import { heldText, startModel, withAgents } from "@/lib/testing/agents";
import { startFakeServer, startProxy } from "@/lib/testing/faulty-network";
import { expect, open, startTeam, test, transcriptOf } from "./fixtures";

const pixel =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

for (const dialect of [1, 2] as const) {
  test(`each kind of part has its view, and model output stays text, with opencode ${dialect}`, async ({
    page,
    scratch,
  }) => {
    await page.setViewportSize({ width: 1280, height: 2200 });
    const { agents, visit, pathOf } = await startTeam(scratch, page, dialect);
    const fetched = [];
    const site = await startFakeServer(scratch, (request, response) =>
      response.end(`Page ${fetched.push(request.url)}`),
    );
    const filePath = join(agents.project, "price.ts");
    await writeFiles(agents.project, { "price.ts": "export const price = 1;\n" });
    const id = await agents.driver.createSession(agents.project, "Every view");
    const prompt = agents.promptFor([
      {
        reasoning: "A private thought.",
        tools: [
          { name: "read", input: { filePath } },
          { name: "grep", input: { pattern: "price" } },
        ],
      },
      { tools: [{ name: "edit", input: { filePath, oldString: "1", newString: "2" } }] },
      { tools: [{ name: "webfetch", input: { url: `${site}/docs`, format: "text" } }] },
      { tools: [bash("echo started; until [ -e go ]; do sleep 0.1; done; exit 3")] },
      { tools: [task("Look around", agents.promptFor([{ text: "The subagent's answer." }]))] },
      {
        text: `<img src="${site}/raw"><script>alert(1)</script>\n\n![chart](${site}/leak) [run](javascript:alert(1))\n\n\`\`\`ts\nconst a = 1;\n\`\`\``,
      },
    ]);
    await visit(await pathOf(id));
    await agents.attach(id, prompt, "dot.png", "image/png", pixel);
    const transcript = transcriptOf(page);
    const unfold = (name) => transcript.getByRole("button", { name }).click();

    for (const name of ["Change a file", "Fetch a page", "Run a command"]) {
      await page.getByRole("article", { name }).getByRole("button", { name: "Allow once" }).click();
    }
    await expect(transcript.getByRole("figure", { name: "Output" })).toHaveText("started");
    await writeFiles(agents.project, { go: "" });
    await expect(transcript).toContainText("Exit 3");
    await expect(transcript).toContainText("<script>alert(1)</script>");
    await expect(transcript.getByRole("link", { name: "Image: chart" })).toBeVisible();
    await expect(transcript.getByRole("link", { name: "run", exact: true })).toHaveCount(0);
    await expect(transcript.getByRole("figure", { name: "Code" }).getByText("const")).toHaveAttribute(
      "style",
      /keyword/,
    );
    await expect(transcript.getByRole("figure", { name: "Diff" })).toContainText("+export const price = 2;");
    await expect(transcript.getByRole("link", { name: "dot.png" }).locator("img")).toHaveJSProperty(
      "naturalWidth",
      1,
    );

    await expect(transcript).not.toContainText("A private thought.");
    for (const name of ["Reasoning", "Read price.ts", "Search price", "Fetch", "Subagent"])
      await unfold(name);
    await expect(transcript).toContainText("A private thought.");
    await expect(transcript.getByRole("figure", { name: "File" })).toHaveText("1export const price = 1;");
    await expect(transcript).toContainText("Found 1 matches");
    await expect(transcript).toContainText("Page 1");
    await expect(page.getByRole("region", { name: /Subagent: Look around/ })).toContainText(
      "The subagent's answer.",
    );
    expect(fetched).toEqual(["/docs"]);

    await agents.driver.prompt(id, agents.promptFor([{ fail: { status: 400, message: "No such model" } }]));
    await expect(page.getByText("Failed", { exact: true })).toBeVisible();
    await expect(transcript.getByText("No such model")).toHaveCount(1);
  });
}

test("5,000 messages and a 4 MB diff open at their end, mount few rows, and hold still while text streams", async ({
  page,
  scratch,
}) => {
  const [model, home] = [await startModel(scratch), scratch.directory()];
  await seedHistory(home, model.baseUrl, {
    sessions: 1,
    projects: 1,
    seed: 3,
    longest: 5000,
    hugeEditLines: 30_000,
  });
  const agents = await withAgents(
    scratch,
    model,
    await startOnHistory(1, home, model.baseUrl, () => ({ compaction: { auto: false } })),
  );
  const { wheelhouse, visit } = await startTeam(scratch, page, 1, agents);
  const [session] = (await wheelhouse.api(`/sessions?title=${longSessionTitle}`)).items;
  const transcript = transcriptOf(page);

  expect(
    (await (await page.request.get(`${wheelhouse.url}/sessions/${session.id}`)).body()).length,
  ).toBeLessThan(500_000);
  await visit(`/sessions/${session.id}`);
  await expect(page.locator("[data-message='4999']")).toBeInViewport();

  const hugeEdit = page.locator("[data-message='4998']");
  await hugeEdit.getByRole("button", { name: "Show all" }).click();
  const diff = hugeEdit.getByRole("group", { name: "Diff" });
  await expect.poll(() => diff.evaluate((element) => element.scrollHeight)).toBeGreaterThan(1_000_000);
  expect(await page.locator("*").count()).toBeLessThan(3000);

  const answer = heldText();
  const parts = [{ type: "text", text: agents.promptFor([{ text: answer.text }]) }];
  await agents.driver.session("POST", session.opencodeId, "/prompt_async", {
    parts,
    model: { providerID: "scripted", modelID: "m1" },
  });
  await expect(page.getByText("Running")).toBeVisible();

  // Far enough up that several older pages load.
  const firstMounted = async () =>
    Number(await page.locator("[data-message]").first().getAttribute("data-message"));
  await transcript.hover({ position: { x: 10, y: 200 } });
  await expect
    .poll(() => page.mouse.wheel(0, -3000).then(firstMounted), { intervals: [100] })
    .toBeLessThan(4700);
  await page.mouse.wheel(0, 1500);
  await page.keyboard.press("Control+k");
  await page.keyboard.type("typing");
  await expect(page.getByRole("dialog").getByRole("combobox")).toHaveValue("typing");

  const inView = () =>
    page.locator("[data-message]").evaluateAll((rows) => {
      const row = rows.find((each) => each.getBoundingClientRect().bottom > 200);
      return `${row.dataset.message} at ${Math.round(row.getBoundingClientRect().top)}`;
    });
  let place = "";
  await expect
    .poll(async () => place === (await inView().then((now) => (place = now))), { intervals: [500] })
    .toBe(true);
  answer.write("A long streamed paragraph.\n\n".repeat(60));
  await page.keyboard.type(" on");
  answer.write("The last word.");
  answer.end();
  await expect(page.getByText("Idle", { exact: true })).toBeVisible();
  await expect(page.getByRole("dialog").getByRole("combobox")).toHaveValue("typing on");
  expect(await inView()).toBe(place);
  expect(await page.locator("[data-message]").count()).toBeLessThan(70);

  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Latest" }).click();
  await expect(transcript.getByText("The last word.")).toBeInViewport();
});

test("a transcript's end shows before any script has run, and stays where it is", async ({
  page,
  scratch,
}) => {
  const { agents, wheelhouse, pathOf } = await startTeam(scratch, page, 1);
  const paragraphs = "A paragraph of some length, with **marks** in it.\n\n".repeat(12);

  async function openWithoutScripts(answers) {
    const id = await agents.driver.createSession(agents.project, "Early");
    const path = await pathOf(id);
    for (const [index, text] of answers.entries()) {
      await agents.driver.prompt(id, agents.promptFor([{ text }]));
      const finished = async () => (await wheelhouse.api(`${path}/messages`)).items[2 * index + 1]?.finished;
      await expect.poll(finished).toBe(true);
      await expect.poll(async () => (await wheelhouse.api(path)).state).toBe("idle");
    }
    const scripts = Promise.withResolvers();
    await page.route(/\.js$/, (route) => scripts.promise.then(() => route.fallback()));
    await page.goto(wheelhouse.url + path, { waitUntil: "commit" });
    await expect(page.getByRole("heading", { name: "Early" })).toBeVisible();
    return scripts.resolve;
  }

  const ending = transcriptOf(page).getByText("The last word.");
  for (const earlier of [[], Array(12).fill(paragraphs)]) {
    const runScripts = await openWithoutScripts([...earlier, "The last word."]);
    await expect(ending).toBeInViewport();
    const before = await ending.boundingBox();
    runScripts();
    await expect(page.getByRole("textbox", { name: "Prompt" })).toBeVisible();
    await expect(page.locator("[data-early]")).toHaveCount(0);
    expect(Math.abs((await ending.boundingBox()).y - before.y)).toBeLessThanOrEqual(1);
  }

  // The server would be held up by parsing this.
  const runScripts = await openWithoutScripts([`${"*a_ ".repeat(1000)}\n\nThe last word.`]);
  await expect(ending).toHaveCount(0);
  runScripts();
  await expect(ending).toBeInViewport();
});

test("behind a proxy that buffers, and one that falls silent, the page says so and catches up exactly", async ({
  page,
  scratch,
}) => {
  const { agents, wheelhouse, pathOf } = await startTeam(scratch, page, 2);
  const proxy = await startProxy(scratch, wheelhouse.url);
  const stream = await wheelhouse.send("/events");
  expect(Object.fromEntries(stream.headers)).toMatchObject({
    "x-accel-buffering": "no",
    "cache-control": "no-cache, no-transform",
  });
  await stream.body.cancel();

  const answer = heldText();
  const { id } = await agents.run([{ text: answer.text }]);
  const stale = page.getByText("Live updates are interrupted");
  const expectText = (text) => expect(page.locator(".markdown")).toHaveText(text);

  proxy.set("streams-held");
  await open(page, proxy.url + (await pathOf(id)));
  await expect(stale).toBeVisible();
  proxy.set("none");
  answer.write("One ");
  await expect(stale).toBeHidden();
  answer.write("two ");
  await expectText("One two");

  proxy.set("streams-held");
  answer.write("three ");
  await expect(stale).toBeVisible();
  proxy.set("none");
  await expect(stale).toBeHidden();
  answer.write("four ");
  await expectText("One two three four");
  answer.end();
  await expect(page.getByText("Idle", { exact: true })).toBeVisible();
  await expectText("One two three four");
});
