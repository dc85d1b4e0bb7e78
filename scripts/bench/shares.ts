import { chromium, type Page } from "@playwright/test";
import { longSessionTitle } from "@/lib/demo/history/generate-sessions";
import { chromiumPath } from "@/lib/testing/chromium";
import type { Scratch } from "@/lib/testing/scratch";
import { adminToken, type Wheelhouse } from "@/lib/testing/wheelhouse-process";
import { medianMs, percentile } from "./measure";

const runs = 11;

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
export async function benchShares(
  scratch: Scratch,
  { url, api, send }: Wheelhouse,
): Promise<Record<string, string>> {
  const [long] = (await api(`/sessions?title=${encodeURIComponent(longSessionTitle)}`)).items;
  const create = () => api("/shares", "POST", { sessionId: long.id, masks: ["invoice"] });
  const { id } = await create();
  const download = (path: string) => send(path).then((response) => response.arrayBuffer());
  const file = await download(`/sessions/${long.id}/export?format=json`);

  const browser = await chromium.launch({ executablePath: chromiumPath });
  scratch.defer(() => browser.close());
  const page = await browser.newPage({ extraHTTPHeaders: { authorization: `Bearer ${adminToken}` } });
  const [session = 0, share = 0] = await timeOpening(page, [
    `${url}/sessions/${long.id}`,
    `${url}/reviews/${id}`,
  ]);
  await browser.close();

  const ms = async (work: () => Promise<unknown>, times?: number) =>
    `${(await medianMs(work, times)).toFixed(0)} ms`;
  return {
    "Page: the longest session, and its share": `${session.toFixed(0)} and ${share.toFixed(0)} ms, ${(share / session).toFixed(2)}x`,
    "API: a page of that session, and of its share": `${await ms(() => api(`/sessions/${long.id}/messages`))} and ${await ms(() => api(`/shares/${id}/messages`))}`,
    "API: the share's changed files": await ms(() => api(`/shares/${id}/changes`)),
    "API: share it, with a mask": await ms(create, 3),
    "API: export it as JSON": await ms(() => download(`/shares/${id}/export?format=json`), 3),
    "API: upload that file": await ms(() => send("/shares/upload", { method: "POST", body: file }), 3),
  };
}
