// The same command line as `wheelhouse`, with pages that reload as you edit them.
import { once } from "node:events";
import { createServer } from "node:http";
import next from "next";
import { runProgram } from "@/lib/cli/program";

await runProgram(async ({ host, port }) => {
  process.env.NEXT_TELEMETRY_DISABLED = "1";
  const httpServer = createServer();
  const app = next({ dev: true, hostname: host, port, httpServer });
  await app.prepare();
  await once(httpServer.on("request", app.getRequestHandler()).listen(port, host), "listening");
});
