import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Dialect } from "@/lib/contracts/dialect";
import { startAgents } from "@/lib/testing/agents";
import { type PassedReply, startProxy } from "@/lib/testing/faulty-network";
import { startDatabase } from "@/lib/testing/postgres";
import type { Scratch } from "@/lib/testing/scratch";
import { startWheelhouse, type Wheelhouse } from "@/lib/testing/wheelhouse-process";

export type Server = Awaited<ReturnType<typeof startServer>>;
export type World = Awaited<ReturnType<typeof startWorld>>;

export const commandOf = (number: number) => `./record.sh ${number}`;

/** A real opencode, with two witnesses that owe nothing to Wheelhouse: what ran, and what was sent to it. */
async function startServer(scratch: Scratch, dialect: Dialect, { api }: Wheelhouse) {
  const agents = await startAgents(scratch, dialect);
  const log = join(scratch.directory(), "ran");
  writeFileSync(log, "");
  writeFileSync(join(agents.project, "record.sh"), `#!/bin/sh\necho "$1" >> ${log}\n`, { mode: 0o755 });
  const proxy = await startProxy(scratch, agents.connection.url);
  const replies: PassedReply[] = [];
  proxy.replies.on("passed", (reply) => replies.push(reply));
  const { id } = await api("/servers", "POST", {
    ...agents.connection,
    url: proxy.url,
    name: `opencode ${dialect}`,
  });
  return {
    id: id as string,
    agents,
    proxy,
    /** Changes with each restart, and is undefined during one. */
    life: {} as object | undefined,
    repliesTo: (opencodeId: string) => replies.filter(({ path }) => path.includes(opencodeId)),
    runsOf: (number: number) =>
      readFileSync(log, "utf8")
        .split("\n")
        .filter((line) => line === `${number}`).length,
  };
}

export async function startWorld(scratch: Scratch, onPostgres: boolean) {
  const env = { DATABASE_URL: onPostgres ? await startDatabase(scratch) : undefined };
  let wheelhouse = await startWheelhouse(scratch, { env });
  const { api, send, port, dataDir } = wheelhouse;
  const servers = await Promise.all([
    startServer(scratch, 1, wheelhouse),
    startServer(scratch, 2, wheelhouse),
  ]);

  return {
    servers,
    api,
    send,
    async killWheelhouse(): Promise<void> {
      await wheelhouse.stop("SIGKILL");
      wheelhouse = await startWheelhouse(scratch, { env, port, dataDir });
    },
  };
}
