import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "@/lib/contracts/errors";
import { heartbeatMs } from "@/lib/contracts/live";
import { type Address, localUrl } from "./settings";

/** Serves the pages and the API in this process, and resolves once they answer. */
export type WebServer = (address: Address) => Promise<void>;

const startTimeoutMs = 60_000;

/** Next waits for ever on a reader that takes nothing, and gives a route no way to its socket. */
function hangUpOnStalledTabs(): void {
  subscribe("http.server.request.start", (message) => {
    const { request } = message as { request: IncomingMessage };
    if (request.url?.startsWith("/api/events")) request.socket.setTimeout(6 * heartbeatMs);
  });
}

/** Next's standalone server, which the build puts one folder above this bundle. */
export const builtWebServer: WebServer = async (address) => {
  Object.assign(process.env, {
    PORT: `${address.port}`,
    HOSTNAME: address.host,
    NEXT_MANUAL_SIG_HANDLE: "1",
  });
  hangUpOnStalledTabs();
  // Next's banner would bury the one link that the user needs.
  const { log } = console;
  console.log = () => {};
  try {
    await import(new URL("../server.js", import.meta.url).href);
    for (const deadline = Date.now() + startTimeoutMs; Date.now() < deadline; await sleep(20)) {
      const response = await fetch(`${localUrl(address)}/api/health`).catch(() => undefined);
      if (response?.ok) return;
    }
    throw new AppError("unavailable", "The web server did not start.");
  } finally {
    console.log = log;
  }
};
