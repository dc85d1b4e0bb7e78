import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

/** Listens for a moment and returns the port; with 0 that is a free one. Rejects as `listen` would. */
export async function tryPort(port = 0, host = "127.0.0.1"): Promise<number> {
  const server = createServer().listen(port, host);
  await once(server, "listening");
  const bound = (server.address() as AddressInfo).port;
  await once(server.close(), "close");
  return bound;
}
