import { EventEmitter, once } from "node:events";
import { createServer, type RequestListener, request, type ServerResponse } from "node:http";
import { createServer as createTlsServer, type ServerOptions } from "node:https";
import { type AddressInfo, connect } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import type { Scratch } from "./scratch";

/** For answers that no real opencode gives. Returns its URL. */
export async function startFakeServer(
  scratch: Scratch,
  listener: RequestListener,
  tls?: ServerOptions,
): Promise<string> {
  const server = tls ? createTlsServer(tls, listener) : createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  scratch.defer(() => server.close().closeAllConnections());
  return `${tls ? "https://localhost" : "http://127.0.0.1"}:${(server.address() as AddressInfo).port}`;
}

export type Fault = "none" | "down" | "streams-held" | "replies-lost" | "replies-dropped" | "status-refused";

/** An answer to a request that was passed on. Without a status, the server may or may not have taken it. */
export interface PassedReply {
  path: string;
  body: string;
  status?: number;
}

/** A reverse proxy on loopback that misbehaves on demand. */
export async function startProxy(scratch: Scratch, target: string, tls?: ServerOptions) {
  const open = new Set<ServerResponse>();
  const requests: string[] = [];
  const replies = new EventEmitter<{ passed: [PassedReply] }>();
  let fault: Fault = "none";

  const url = await startFakeServer(
    scratch,
    (incoming, outgoing) => {
      requests.push(`${incoming.method} ${incoming.url}`);
      const isReply = incoming.url?.includes("/reply");
      if (fault === "down" || (isReply && fault === "replies-dropped")) return outgoing.destroy();
      if (fault === "status-refused" && /status|active/.test(incoming.url ?? ""))
        return outgoing.writeHead(500).end();
      const upstream = request(
        target + incoming.url,
        { method: incoming.method, headers: incoming.headers },
        (answer) => {
          if (isReply && fault === "replies-lost") return outgoing.destroy();
          outgoing.writeHead(answer.statusCode ?? 502, answer.headers);
          const isStream = answer.headers["content-type"]?.includes("event-stream");
          answer.on("data", (chunk) => (isStream && fault === "streams-held") || outgoing.write(chunk));
          answer.on("end", () => outgoing.end()).on("error", () => outgoing.destroy());
        },
      );
      if (isReply) {
        const reply: PassedReply = { path: incoming.url ?? "", body: "" };
        incoming.on("data", (chunk) => (reply.body += chunk));
        upstream.on("response", ({ statusCode }) => (reply.status = statusCode));
        replies.emit("passed", reply);
      }
      open.add(outgoing);
      outgoing.on("close", () => open.delete(outgoing) && upstream.destroy());
      incoming.pipe(upstream).on("error", () => outgoing.destroy());
    },
    tls,
  );

  return {
    url,
    requests,
    replies,
    set(next: Fault): void {
      fault = next;
      if (fault === "down") for (const response of open) response.destroy();
    },
  };
}

/** A company's proxy, which tunnels to this one port on loopback and nowhere else. */
export async function startTunnel(scratch: Scratch, port: number) {
  const sockets = new Set<Duplex>();
  const tunnel = { url: "", tunnels: 0, isCut: false, cut };
  const server = createServer().on("connect", ({ url, headers }, client: Duplex) => {
    const isKnown = headers["proxy-authorization"] === `Basic ${btoa("staff:pass")}`;
    if (tunnel.isCut || !isKnown || url !== `localhost:${port}`) return client.destroy();
    tunnel.tunnels++;
    const upstream = connect(port, "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    pipeline(client, upstream, client, () => {});
    sockets.add(client).add(upstream);
  });

  function cut(): void {
    tunnel.isCut = true;
    for (const socket of sockets) socket.destroy();
  }
  await once(server.listen(0, "127.0.0.1"), "listening");
  scratch.defer(() => server.close() && cut());
  tunnel.url = `http://staff:pass@127.0.0.1:${(server.address() as AddressInfo).port}`;
  return tunnel;
}
