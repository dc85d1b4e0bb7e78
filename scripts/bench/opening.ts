import { DatabaseSync } from "node:sqlite";
import type { Page } from "@playwright/test";
import { longSessionEnding, longSessionTitle } from "@/lib/demo/history/generate-sessions";
import { projectDirectory } from "@/lib/demo/history/seed-history";
import { projectNames } from "@/lib/demo/history/vocabulary";
import { databaseIn } from "@/lib/demo/offline-home";
import type { Sandbox } from "@/lib/demo/sandbox";
import { adminToken, type Wheelhouse } from "@/lib/testing/wheelhouse-process";
import { launchBrowser, timeLink, timeOfText } from "./browser";
import { type Figures, percentile } from "./measure";

const runs = 3;
const readingMs = 1500;

interface WebUi {
  listUrl: string;
  authorization: string;
  /** What a returning user's browser has stored. */
  stored?: Record<string, string>;
}

export const opencodeUi = ({ connection: { url, username, password }, home }: Sandbox): WebUi => ({
  listUrl: url,
  authorization: `Basic ${btoa(`${username}:${password}`)}`,
  // 1.x lists only the sessions of projects that were opened in this browser.
  stored: {
    "opencode.global.dat:server": JSON.stringify({
      list: [],
      projects: { local: projectNames.map((name) => ({ worktree: projectDirectory(home, name) })) },
      lastProject: {},
    }),
  },
});

export const wheelhouseUi = ({ url }: Wheelhouse): WebUi => ({
  listUrl: `${url}/sessions`,
  authorization: `Bearer ${adminToken}`,
});

/** So that every UI has it on its first screen. Before opencode starts. */
export function listLongestFirst(home: string): void {
  using database = new DatabaseSync(databaseIn(home));
  database.prepare("update session set time_updated = ? where title = ?").run(Date.now(), longSessionTitle);
}

const scriptKilobytes = `performance.getEntriesByType("resource")
  .filter(({ name }) => /\\.m?js($|\\?)/.test(name))
  .reduce((sum, { transferSize }) => sum + transferSize, 0) / 1000`;

async function timeClick(page: Page): Promise<number> {
  await page.evaluate(`addEventListener("pointerdown", () => (window.clickedAt = performance.now()), true);
    void (window.shown = ${timeOfText(longSessionEnding)})`);
  await page.getByText(longSessionTitle).first().click();
  return page.evaluate<number>("window.shown.then((at) => at - window.clickedAt)");
}

/** Medians, each time in a browser with an empty cache. The first round, which warms the server, is not counted. */
export async function timeOpening({ listUrl, authorization, stored = {} }: WebUi): Promise<Figures> {
  await using browser = await launchBrowser();
  const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
  const openPage = () =>
    browser.newPage({
      extraHTTPHeaders: { authorization },
      storageState: { cookies: [], origins: [{ origin: new URL(listUrl).origin, localStorage }] },
    });

  async function round(): Promise<Figures> {
    const page = await openPage();
    const list = await timeLink(page, listUrl, longSessionTitle);
    await page.waitForTimeout(readingMs);
    const scripts = await page.evaluate<number>(scriptKilobytes);
    const fromList = await timeClick(page);
    const link = page.url();
    await page.close();
    await using linked = await openPage();
    return {
      "Cold load to the session list (ms)": list,
      "JavaScript transferred for it (kB)": scripts,
      "The longest session, from the list (ms)": fromList,
      "The same, by link (ms)": await timeLink(linked, link, longSessionEnding),
    };
  }

  const names = Object.keys(await round());
  const rounds: Figures[] = [];
  while (rounds.length < runs) rounds.push(await round());
  const medianOf = (name: string) =>
    percentile(
      rounds.map((each) => each[name] ?? 0),
      0.5,
    );
  return Object.fromEntries(names.map((name) => [name, medianOf(name)]));
}

export const compareOpening = (ours: Figures, theirs: Figures) =>
  Object.fromEntries(
    Object.entries(ours).map(([name, figure]) => [
      `${name}, and in opencode's web UI`,
      `${figure.toFixed(0)} and ${theirs[name]?.toFixed(0)}, ${((theirs[name] ?? 0) / figure).toFixed(1)}x`,
    ]),
  );
