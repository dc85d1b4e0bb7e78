import { runProgram } from "./program";
import { builtWebServer } from "./web-server";

await runProgram(builtWebServer);
