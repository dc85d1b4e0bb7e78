import { EventEmitter, once } from "node:events";
import { AppError } from "@/lib/contracts/errors";
import type { Call, Hello } from "@/lib/contracts/machine-endpoints";
import { newSecret } from "../ids";
import type { Adapter, RemoteEvent } from "../opencode/adapter";
import type { Caller } from "../opencode/wire";
import { reconnectNow } from "../sync/watch-server";
import { createLine, type Line, lineIsDown, needsConnector } from "./line";
import { createMachineAdapter } from "./machine-adapter";

const maxLines = 50;

/** What a machine's own requests call. */
export interface LineCalls {
  open(hello: Hello): Promise<string>;
  poll(lineId: string): Promise<Call[]>;
  deliver(lineId: string, gzipped: Uint8Array): Promise<void>;
  hangUp(lineId: string): Promise<void>;
}

export const lineMethods = ["open", "poll", "deliver", "hangUp"] as const;

/** The open lines of one machine: its connector's, and one for each terminal that has the plugin. */
export function createSwitchboard() {
  const lines = new Map<string, Line>();
  const board = new EventEmitter<{ event: [RemoteEvent]; change: [] }>();
  /** Connectors that a later one took over from. Each is told so, or the two would take turns for ever. */
  const replaced = new Set<string>();
  let isClosed = false;

  const findConnector = () => [...lines.values()].find(({ hello }) => hello.kind === "connector");

  function requireLine(id: string): Line {
    const line = lines.get(id);
    if (line) return line;
    throw lineIsDown();
  }

  function makeRoomFor({ kind, process, source }: Hello): void {
    if (replaced.has(process))
      throw new AppError("conflict", "Another connector has taken over for this machine.");
    for (const { hello, end } of [...lines.values()]) {
      const isRival = kind === "connector" && (hello.kind === "connector" || hello.source !== source);
      if (isRival && hello.kind === "connector" && hello.process !== process) replaced.add(hello.process);
      if (isRival || hello.process === process) end();
    }
    if ([...lines.values()].some(({ hello }) => hello.source !== source))
      throw new AppError(
        "unavailable",
        "This machine is connected through another opencode, with other sessions.",
      );
    if (lines.size >= maxLines)
      throw new AppError("rate_limited", `A machine can have ${maxLines} terminals connected.`);
  }

  const calls: LineCalls = {
    async open(hello) {
      if (isClosed) throw lineIsDown();
      makeRoomFor(hello);
      const id = newSecret();
      const onEnd = () => lines.delete(id) && board.emit("change");
      lines.set(
        id,
        createLine(hello, (event) => board.emit("event", event), onEnd),
      );
      board.emit("change");
      return id;
    },
    poll: async (id) => requireLine(id).poll(),
    deliver: async (id, gzipped) => requireLine(id).deliver(gzipped),
    hangUp: async (id) => lines.get(id)?.end(),
  };

  const callConnector: Caller = async (method, args) => {
    const connector = findConnector();
    if (connector) return connector.call(method, args);
    throw lines.size === 0 ? lineIsDown() : needsConnector();
  };

  /** An adapter is for one set of lines. When that changes, sync starts afresh. */
  function connect(signal: AbortSignal): Adapter {
    if (lines.size === 0) throw lineIsDown();
    const outdated = new Promise<never>((_, reject) => {
      const end = () => reject(reconnectNow);
      board.once("change", end);
      signal.addEventListener("abort", () => board.off("change", end) && reject(signal.reason));
    });
    outdated.catch(() => {});
    return createMachineAdapter([...lines.values()], (onEvent) => {
      board.on("event", onEvent);
      const connected = setImmediate(onEvent, { type: "connected" });
      return outdated.finally(() => {
        clearImmediate(connected);
        board.off("event", onEvent);
      });
    });
  }

  return {
    calls,
    callConnector,
    connect,
    untilChange: (signal: AbortSignal) => (lines.size > 0 ? undefined : once(board, "change", { signal })),
    close(): void {
      isClosed = true;
      for (const line of [...lines.values()]) line.end();
    },
  };
}
