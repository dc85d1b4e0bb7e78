import { randomInt } from "node:crypto";
import { parseArgs } from "node:util";
import { createScratch } from "@/lib/testing/scratch";
import { runSoak } from "./run-soak";

const { values } = parseArgs({
  options: {
    requests: { type: "string", default: "500" },
    seed: { type: "string", default: `${randomInt(2 ** 31)}` },
    postgres: { type: "boolean", default: false },
  },
});
const options = { ...values, requests: Number(values.requests), seed: Number(values.seed) };
const scratch = createScratch();

try {
  console.log(`Raising ${options.requests} requests, seed ${options.seed}`);
  const { raised, counts, breaches } = await runSoak(scratch, options);
  console.table(counts);
  console.log([...breaches, `${raised} raised, ${breaches.length} promises broken`].join("\n"));
  process.exitCode = breaches.length > 0 ? 1 : 0;
} finally {
  await scratch.close();
}
