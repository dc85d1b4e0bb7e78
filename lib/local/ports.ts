import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";

/** Listens for a moment and returns the port; with 0 that is a free one. Rejects as `listen` would. */
export async function tryPort(port = 0, host = "127.0.0.1"): Promise<number> {
  const server = createServer().listen(port, host);
  await once(server, "listening");
  const bound = (server.address() as AddressInfo).port;
  await once(server.close(), "close");
  return bound;
}

/** The port used last time if it is still free, so that a saved `opencode attach` command goes on working. */
export async function stablePort(file: string): Promise<number> {
  const port = await readFile(file, "utf8")
    .then((text) => tryPort(Number(text)))
    .catch(() => tryPort());
  await writeFile(file, `${port}`);
  return port;
}
