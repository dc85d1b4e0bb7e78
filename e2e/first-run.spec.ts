import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bash } from "@/lib/demo/scripted-model";
import { heldText, startAgents } from "@/lib/testing/agents";
import { createDatabase, startPostgres } from "@/lib/testing/postgres";
import { startWheelhouse } from "@/lib/testing/wheelhouse-process";
import { expect, firstAdmin, navigate, open, submitAccountForm, test, transcriptOf } from "./fixtures";

for (const [dialect, version, engine] of [
  [1, "1.19.5", "SQLite"],
  [2, "2.2.5", "SQLite"],
  [2, "2.2.5", "PostgreSQL"],
] as const) {
  test(`from the first link to an approved command and its cost, with opencode ${version} on ${engine}`, async ({
    page,
    scratch,
  }) => {
    const postgres = engine === "PostgreSQL" ? await startPostgres() : undefined;
    test.skip(engine === "PostgreSQL" && !postgres, "PostgreSQL is not installed");
    if (postgres) scratch.defer(postgres.stop);
    const env = { DATABASE_URL: postgres && (await createDatabase(postgres.url)) };
    const agents = await startAgents(scratch, dialect);
    const wheelhouse = await startWheelhouse(scratch, { env });
    const proof = join(agents.project, "proof.txt");
    const answer = heldText();

    await test.step("the link creates the first admin", async () => {
      await page.goto(wheelhouse.firstAdminLink, { waitUntil: "networkidle" });
      await submitAccountForm(page, {
        Name: firstAdmin.name,
        Email: firstAdmin.email,
        Password: firstAdmin.password,
      });
      await page.getByRole("link", { name: "Go to servers" }).click();
    });

    await test.step("the server is tested and added", async () => {
      await page.getByRole("button", { name: "Add server" }).click();
      const dialog = page.getByRole("dialog");
      await dialog.getByLabel("Name").fill("Build box");
      await dialog.getByLabel("URL").fill(agents.connection.url);
      await dialog.getByLabel("Password").fill("wrong");
      await dialog.getByRole("button", { name: "Add server" }).click();
      await expect(dialog.getByRole("alert")).toContainText("did not accept the password");
      await dialog.getByLabel("Password").fill(agents.connection.password);
      await dialog.getByRole("button", { name: "Test" }).click();
      await expect(dialog).toContainText(`Found opencode ${version}`);
      await dialog.getByRole("button", { name: "Add server" }).click();
      await expect(page.getByRole("listitem", { name: "Build box" })).toContainText("Live");
    });

    await test.step("a card appears, and allowing it runs the command", async () => {
      await navigate(page, "Inbox");
      await expect(page.getByText("Nothing is waiting")).toBeVisible();
      await expect(page.getByText("opencode attach")).toBeVisible();
      await agents.run([{ tools: [bash("echo approved | tee proof.txt")] }, { text: answer.text }], {
        title: "Write the proof",
      });
      const card = page.getByRole("article", { name: "Run a command" });
      await expect(card).toContainText("echo approved | tee proof.txt");
      expect(existsSync(proof)).toBe(false);
      await card.getByRole("button", { name: "Allow once" }).click();
      await expect(card).toContainText(`Allowed once by ${firstAdmin.name}`);
      await expect.poll(() => existsSync(proof) && readFileSync(proof, "utf8")).toBe("approved\n");
    });

    await test.step("the transcript streams to its end", async () => {
      answer.write("The proof ");
      await page.getByRole("link", { name: "Write the proof" }).click();
      await expect(transcriptOf(page).getByText("The proof", { exact: true })).toBeVisible();
      answer.write("is **written** ");
      await expect(transcriptOf(page).getByText("The proof is written", { exact: true })).toBeVisible();
      answer.write("down.");
      answer.end();
      await expect(transcriptOf(page).getByText("The proof is written down.", { exact: true })).toBeVisible();
      await expect(page.getByText("Idle", { exact: true })).toBeVisible();
    });

    async function expectCostInStats() {
      await navigate(page, "Stats");
      await expect(page.getByRole("row", { name: "scripted/m1" })).toContainText("$0.0068");
      await expect(page.getByRole("region", { name: "Tool calls" })).toContainText("bash");
    }
    await test.step("the cost shows in stats", expectCostInStats);

    await test.step("after a restart, with opencode off, it is all still there", async () => {
      expect(await wheelhouse.stop()).toBe(0);
      await expect(page.getByText("Live updates are interrupted")).toBeVisible();
      await agents.stop();
      const again = await startWheelhouse(scratch, {
        env,
        dataDir: wheelhouse.dataDir,
        port: wheelhouse.port,
      });
      expect(again.firstAdminLink).toBeUndefined();
      await expect(page.getByText("Build box is offline")).toBeVisible();

      await open(page, `${again.url}/sessions`);
      await page.getByRole("link", { name: "Write the proof" }).click();
      await expect(transcriptOf(page)).toContainText("The proof is written down.");
      await transcriptOf(page).getByRole("button", { name: "Shell" }).click();
      await expect(page.getByRole("figure", { name: "Output" })).toHaveText("approved");
      await expectCostInStats();
    });
  });
}
