import { setFlagsFromString } from "node:v8";
import { runProgram } from "./program";
import { builtWebServer } from "./web-server";

// On a machine with memory to spare, V8 lets garbage pile up to four times the live heap during a first sync.
setFlagsFromString("--heap-growing-percent=30");

await runProgram(builtWebServer);
