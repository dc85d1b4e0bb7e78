import which from "which";

/** The system's Chromium. Where there is none, Playwright uses its own. */
export const chromiumPath =
  ["chromium", "chromium-browser", "google-chrome"]
    .map((name) => which.sync(name, { nothrow: true }))
    .find(Boolean) ?? undefined;
