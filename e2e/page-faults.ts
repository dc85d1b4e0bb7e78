import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect } from "./fixtures";

function recordShifts() {
  window.shifts = [];
  new PerformanceObserver((list) => {
    for (const { value, sources } of list.getEntries())
      window.shifts.push(`shift of ${value}: ${sources[0]?.node?.textContent.slice(0, 80)}`);
  }).observe({ type: "layout-shift" });
}

/** What an agent does meanwhile rightly moves a page, so every event reaches it as a mere sign of life. */
function withholdNews() {
  window.EventSource = class extends EventSource {
    set onmessage(handle) {
      this.addEventListener("message", () => handle({ data: JSON.stringify({ type: "heartbeat" }) }));
    }
  };
}

/** Returns a function that lists what has been wrong with the current page since it began to load. */
export async function watchForFaults(page: Page) {
  const errors: string[] = [];
  page.on("console", (message) => {
    const isOwnStatus = message.location().url === page.url() && message.text().includes("status of 404");
    if (message.type() === "error" && !isOwnStatus) errors.push(`console: ${message.text()}`);
  });
  await page.addInitScript(recordShifts);
  await page.addInitScript(withholdNews);

  const violationsOf = async (axe: AxeBuilder) =>
    (await axe.setLegacyMode().analyze()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);

  return async function listFaults(): Promise<string[]> {
    await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
    await page.waitForLoadState("networkidle");
    const shifts = await page.evaluate(() => window.shifts);
    const overflowing = await page
      .locator("html, main, main > *")
      .evaluateAll((all) =>
        all
          .filter((each) => each.scrollWidth > each.clientWidth)
          .map(({ className }) => `too wide: ${className}`),
      );
    const inLight = await violationsOf(new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa", "wcag21aa"]));
    // The themes differ in nothing but colours.
    await page.emulateMedia({ colorScheme: "dark" });
    await page.evaluate(() => {
      for (const animation of document.getAnimations())
        if (animation instanceof CSSTransition) animation.finish();
    });
    const inDark = await violationsOf(
      new AxeBuilder({ page }).withRules(["color-contrast", "link-in-text-block"]),
    );
    await page.emulateMedia({ colorScheme: "light" });
    return [...shifts, ...overflowing, ...inLight, ...inDark, ...errors.splice(0)];
  };
}
