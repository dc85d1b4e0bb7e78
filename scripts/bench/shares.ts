import type { Page } from "@playwright/test";
import { adminToken, type Wheelhouse } from "@/lib/testing/wheelhouse-process";
import { launchBrowser } from "./browser";
import { inMs, percentile } from "./measure";
import { findLongSession } from "./reads";

const runs = 7;

// As text, because the TypeScript runner adds helpers to functions that the page does not have.
const timeOfFirstMessage = `window.shown = new Promise((resolve) => {
  new MutationObserver(() => document.querySelector("article[data-message]") && resolve(performance.now()))
    .observe(document, { childList: true, subtree: true });
})`;

/** From following a link until a message is on the page. The addresses take turns, so that both meet the same machine. */
async function timeOpening(page: Page, urls: string[]): Promise<number[]> {
  const times = urls.map((): number[] => []);
  await page.addInitScript(timeOfFirstMessage);
  for (let run = 0; run < runs; run++)
    for (const [index, url] of urls.entries()) {
      await page.goto(url);
      times[index]?.push(await page.evaluate<number>("window.shown"));
      await page.waitForTimeout(300);
    }
  return times.map((each) => percentile(each, 0.5));
}

/** On a Wheelhouse that has synced the generated history. */
export async function benchShares(wheelhouse: Wheelhouse): Promise<Record<string, string>> {
  const { url, api, send } = wheelhouse;
  const long = await findLongSession(wheelhouse);
  const create = () => api("/shares", "POST", { sessionId: long, masks: ["invoice"] });
  const { id } = await create();
  const download = (path: string) => send(path).then((response) => response.arrayBuffer());
  const file = await download(`/sessions/${long}/export?format=json`);

  await using browser = await launchBrowser();
  const page = await browser.newPage({ extraHTTPHeaders: { authorization: `Bearer ${adminToken}` } });
  const [session = 0, share = 0] = await timeOpening(page, [
    `${url}/sessions/${long}`,
    `${url}/reviews/${id}`,
  ]);
  await browser.close();

  return {
    "Page: the longest session, and its share": `${session.toFixed(0)} and ${share.toFixed(0)} ms, ${(share / session).toFixed(2)}x`,
    "API: a page of that session, and of its share": `${await inMs(() => api(`/sessions/${long}/messages`))} and ${await inMs(() => api(`/shares/${id}/messages`))}`,
    "API: the share's changed files": await inMs(() => api(`/shares/${id}/changes`)),
    "API: share it, with a mask": await inMs(create, 3),
    "API: export it as JSON": await inMs(() => download(`/shares/${id}/export?format=json`), 3),
    "API: upload that file": await inMs(() => send("/shares/upload", { method: "POST", body: file }), 3),
  };
}
