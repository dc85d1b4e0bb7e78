import { test as base, expect, type Page } from "@playwright/test";
import { startAgents } from "@/lib/testing/agents";
import { createScratch, type Scratch } from "@/lib/testing/scratch";
import { startWheelhouse, type Wheelhouse } from "@/lib/testing/wheelhouse-process";

export { expect };

export const firstAdmin = {
  name: "First admin",
  email: "admin@example.com",
  password: "long enough password",
};

/** Every test also fails on a script error, or on a request to any host but loopback. */
export const test = base.extend<{ scratch: Scratch }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async scratch({}, use) {
    const scratch = createScratch();
    await use(scratch);
    await scratch.close();
  },
  async page({ page }, use) {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
    );
    page.on(
      "request",
      (request) =>
        !["127.0.0.1", "localhost"].includes(new URL(request.url()).hostname) && faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Uses the one-time link without the form, and leaves the page's browser signed in. */
export async function becomeFirstAdmin(page: Pick<Page, "request">, wheelhouse: Wheelhouse): Promise<void> {
  const token = new URL(wheelhouse.firstAdminLink).searchParams.get("token");
  await expect(
    await page.request.post(`${wheelhouse.url}/api/join`, { data: { ...firstAdmin, token } }),
  ).toBeOK();
}

/** Goes to a page and waits until its scripts run, which is when it opens its event stream. */
export async function open(page: Page, url: string): Promise<void> {
  await Promise.all([page.waitForRequest(/api\/events/), page.goto(url)]);
}

/** A signed-in admin of a Wheelhouse that follows one real opencode. */
export async function startTeam(scratch: Scratch, page: Page, dialect: 1 | 2, existing?) {
  const agents = existing ?? (await startAgents(scratch, dialect));
  const wheelhouse = await startWheelhouse(scratch);
  await becomeFirstAdmin(page, wheelhouse);
  const server = await wheelhouse.api("/servers", "POST", { name: "Build box", ...agents.connection });
  await expect.poll(async () => (await wheelhouse.api(`/servers/${server.id}`)).state).toBe("live");

  async function pathOf(opencodeId: string): Promise<string> {
    const find = async () =>
      (await wheelhouse.api("/sessions?limit=500")).items.find(
        (session) => session.opencodeId === opencodeId,
      );
    await expect.poll(find).toBeTruthy();
    return `/sessions/${(await find()).id}`;
  }
  return { agents, wheelhouse, pathOf, visit: (path: string) => open(page, wheelhouse.url + path) };
}

export const navigate = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Main" }).getByRole("link", { name }).click();

export const transcriptOf = (page: Page) => page.getByRole("region", { name: "Transcript" });

/** Fills in the fields by label, submits, and waits until the signed-in page runs. */
export async function submitAccountForm(page: Page, fields: Record<string, string>): Promise<void> {
  for (const [label, value] of Object.entries(fields))
    await page.getByLabel(label, { exact: true }).fill(value);
  await Promise.all([page.waitForRequest(/api\/events/), page.keyboard.press("Enter")]);
}
