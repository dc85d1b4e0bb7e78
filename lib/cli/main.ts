import { runProgram } from "./program";
import { restartWithSmallHeap } from "./small-heap";
import { builtWebServer } from "./web-server";

await runProgram(builtWebServer, restartWithSmallHeap);
