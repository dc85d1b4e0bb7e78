import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { projectDirectory } from "./history/seed-history";
import { preventPluginInstall } from "./offline-home";
import { writeFiles } from "./repository";

const reviewer = `---
description: Reviews a change for wrong results and missing tests
mode: subagent
temperature: 0.1
color: "#2563eb"
permission:
  edit: deny
  bash:
    "*": deny
    # Reading history is harmless.
    "git diff *": allow
    "git log *": allow
---
You review changes to this repository.

## What to look for

- Money that is rounded twice, or held as a float
- A migration that cannot run while the old code still does
- Tests that would pass without the change

Name the **file and line** of each finding, and put the most serious first.
`;

const releaser = `---
description: Prepares a release and writes its notes
mode: primary
permission:
  bash:
    "git push *": deny
    "*": ask
---
Prepare the next release: bump the version, and write the notes from the merged changes.
`;

const files = {
  ".opencode/agents/reviewer.md": reviewer,
  ".opencode/agents/releaser.md": releaser,
  ".opencode/commands/fix-test.md": `---
description: Find out why a test fails, and fix the cause
agent: build
---
The test in @$1 fails:

!\`node --test\`

Fix the cause, not the test. $2
`,
  ".opencode/commands/changelog.md": `---
description: Draft the changelog from recent commits
subtask: true
---
Write changelog entries for these commits:

!\`git log --oneline -20\`
`,
  ".opencode/skills/migrations/SKILL.md": `---
name: migrations
description: Use when a change adds or alters a database table
---
1. Add the column as nullable, and release.
2. Fill it in batches.
3. Only then make it required.
`,
  ".claude/agents/test-writer.md": `---
name: test-writer
description: Writes the tests that a change lacks
tools: Read, Grep, Edit
model: sonnet
---
Write one test for each way in which the change could be wrong.
`,
  ".claude/commands/explain.md": `---
description: Explain a file to someone who is new to it
---
Explain what $ARGUMENTS does, and what depends on it.
`,
  "AGENTS.md": "# Working here\n\n- Run `node --test` before you finish.\n- Amounts are whole cents.\n",
};

/** Gives each of the demo's projects some agents and commands to look at, and some to import. */
export async function seedDefinitions(home: string): Promise<void> {
  for (const name of await readdir(projectDirectory(home, ""))) {
    const directory = projectDirectory(home, name);
    await writeFiles(directory, files);
    await preventPluginInstall(join(directory, ".opencode"));
  }
}
