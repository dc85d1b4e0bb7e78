import { readdirSync, readFileSync } from "node:fs";
import { zstdDecompressSync } from "node:zlib";
import { readAnswers } from "@/lib/testing/kept-database";
import { expect, test } from "./fixtures";

for (const version of readdirSync("e2e/releases"))
  test(`a database made by ${version} opens whole`, async ({ scratch }) => {
    const read = (name: string) => zstdDecompressSync(readFileSync(`e2e/releases/${version}/${name}.zst`));
    const { answers } = JSON.parse(read("answers.json").toString());
    // A later version may add fields.
    expect(await readAnswers(scratch, read("wheelhouse.db"), Object.keys(answers))).toMatchObject({
      answers,
      canSignIn: true,
    });
  });
