import { runProgram } from "./program";
import { restartWithSmallHeap } from "./small-heap";

// Loaded on demand, like each subcommand, so that the short ones start quickly.
await runProgram(
  async (address) => (await import("./web-server")).builtWebServer(address),
  restartWithSmallHeap,
);
