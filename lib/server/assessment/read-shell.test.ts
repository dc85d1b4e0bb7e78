import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import which from "which";
import { suiteScratch } from "@/lib/testing/runtime";
import { readShell } from "./read-shell";

const scratch = suiteScratch();
const ordinary = [..."ab", " ", " ", " ", "'a b'", '"b;"', ";", "|", " && ", "\n", "-x", "é"];
const special = [
  ..."'\"\\$`#&(){}[]*?<>=~!,\t",
  "$a",
  "$(a)",
  "a=b",
  "{a,b}",
  "time ",
  "[ab]",
  "||",
  "$'a'",
  "|&",
];
const piece = fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...ordinary) }, fc.constantFrom(...special));
const script = fc.array(piece, { minLength: 1, maxLength: 9 }).map((pieces) => `a ${pieces.join("")}`);

test("what bash runs for a plain command is what we read, and it does nothing else", async () => {
  const [cwd, logs] = [scratch.directory(), scratch.directory()];
  // For globs to match.
  writeFileSync(join(cwd, "b"), "");
  // With nothing on PATH, bash hands every command to this function.
  const recorder = `command_not_found_handle() { printf '%s\\0' "$@" > ${logs}/$BASHPID; }`;
  const bash = which.sync("bash");

  await fc.assert(
    fc.property(script, (source) => {
      const { plain, commands } = readShell(source);
      fc.pre(plain);
      spawnSync(bash, ["--norc", "-c", `${recorder}\n${source}`], { cwd, env: { PATH: logs, HOME: cwd } });
      const ran = readdirSync(logs).map((name) => {
        const words = readFileSync(join(logs, name), "utf8").split("\0").slice(0, -1);
        rmSync(join(logs, name));
        return words;
      });
      expect(commands.map(({ words }) => words)).toEqual(expect.arrayContaining(ran));
      if (!source.includes("||")) expect(ran).toHaveLength(commands.length);
      expect(readdirSync(cwd)).toEqual(["b"]);
    }),
    { numRuns: 500 },
  );
});
