import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { ensureOpencode } from "@/lib/local/binaries";

export default async function setUp({ projects }) {
  await ensureOpencode(1);
  await ensureOpencode(2);
  if (!projects[0].use.launchOptions.executablePath && !existsSync(chromium.executablePath())) {
    execSync("npx playwright install chromium", { stdio: "inherit" });
  }
}
