import { runSoak } from "@/scripts/soak/run-soak";
import { expect, test } from "./fixtures";

test("through cuts, restarts and kills no request is lost, answered twice, run unapproved or misreported", async ({
  scratch,
}) => {
  test.slow();
  const { counts, breaches } = await runSoak(scratch, { requests: 40, seed: 4700 });
  expect(breaches).toEqual([]);
  expect(Object.keys(counts)).toEqual(
    expect.arrayContaining(["Network faults", "Restarts of opencode", "Kills of Wheelhouse"]),
  );
});
