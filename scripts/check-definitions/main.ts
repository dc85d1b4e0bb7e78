import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createScratch } from "@/lib/testing/scratch";
import { checkEdits } from "./check-edits";
import { checkImport } from "./check-import";
import { checkConfig, checkFile, checkLayout, type Expectation } from "./check-readings";

// Checks our reading and editing against a folder of definition files whose `expected.json` records what
// the real opencode 1 and 2 made of each.

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("Usage: npm run check:definitions -- <folder with expected.json>");
  process.exit(2);
}

const expectations: Record<string, Expectation> = JSON.parse(
  readFileSync(join(folder, "expected.json"), "utf8"),
).files;
const counts = { readings: 0, edits: 0, sourceOnly: 0, failures: 0 };

for (const [name, expected] of Object.entries(expectations)) {
  const path = join(folder, name);
  for (const dialect of [1, 2] as const) {
    try {
      if (!expected.installedAs) await checkLayout(path, expected, dialect);
      else if (name.startsWith("config/")) await checkConfig(path, expected, dialect);
      else {
        const text = readFileSync(path).toString();
        checkFile(text, expected, dialect);
        const edits = checkEdits(`.opencode/${expected.installedAs}`, text, dialect);
        counts.edits += edits;
        counts.sourceOnly += Number(edits === 0);
      }
      counts.readings++;
    } catch (error) {
      counts.failures++;
      console.error(`${name} on opencode ${dialect}: ${(error as Error).message}\n`);
    }
  }
}

if (existsSync(join(folder, "claude-agents")))
  for (const dialect of [1, 2] as const) {
    const scratch = createScratch();
    const loaded = await checkImport(scratch, folder, dialect).finally(() => scratch.close());
    console.log(`${loaded} files imported from Claude Code load in opencode ${dialect}, with their limits.`);
  }

console.log(
  `${counts.readings} readings agree and ${counts.failures} do not. ${counts.edits} one-field edits touched only their field; ` +
    `${counts.sourceOnly} readings open as source only.`,
);
process.exitCode = counts.failures > 0 || counts.readings === 0 ? 1 : 0;
