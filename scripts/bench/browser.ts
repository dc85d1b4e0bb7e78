import { chromium, type Page } from "@playwright/test";
import { chromiumPath } from "@/lib/testing/chromium";

/** It reaches only this machine. Intercepting requests would do that too, but slows each one. */
export const launchBrowser = () =>
  chromium.launch({
    executablePath: chromiumPath,
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });

// Scripts are text here, because the TypeScript runner adds helpers to functions that the page does not have.

/** Resolves to the page's time at the first frame with this text on it. */
export const timeOfText = (text: string) => `new Promise((resolve, reject) => {
  setTimeout(reject, 60000, "The text never showed.");
  const isShown = () => document.querySelector("main")?.innerText.includes(${JSON.stringify(text)});
  const look = () => (isShown() ? resolve(performance.now()) : requestAnimationFrame(look));
  requestAnimationFrame(look);
})`;

/** From following a link until the text is on the page. */
export async function timeLink(page: Page, url: string, text: string): Promise<number> {
  await using _ = await page.addInitScript(`window.shown = ${timeOfText(text)}`);
  await page.goto(url, { waitUntil: "commit" });
  return await page.evaluate<number>("window.shown");
}
