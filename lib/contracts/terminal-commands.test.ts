import { execFileSync } from "node:child_process";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { terminalCommands } from "./terminal-commands";

test("a shell hands any directory to opencode as one unchanged word", async () => {
  const awkward = fc.string({ unit: fc.constantFrom(..."a '\"$`\\;*\n日") });
  await fc.assert(
    fc.property(awkward, (name) => {
      const directory = `/srv/${name}`;
      const { local } = terminalCommands({ opencodeId: "ses_1", directory }, { url: "", version: "1.19.5" });
      const script = `opencode() { printf '%s|' "$@"; }; ${local}`;
      expect(execFileSync("sh", ["-c", script], { encoding: "utf8" })).toBe(`${directory}|--session|ses_1|`);
    }),
    { numRuns: 40 },
  );
});
