import { sql } from "kysely";
import type { Context, Runtime } from "../runtime";
import { databaseIsAway } from "../storage-watch";
import { isInContact } from "../sync/server-status";

export async function checkReady({ db, cluster, storage }: Runtime): Promise<void> {
  const answers = cluster.isConnected() && (await sql`select 1`.execute(db).catch(() => false));
  if (!answers) throw databaseIsAway();
  const problem = storage.problem();
  if (problem) throw problem;
}

/** In Prometheus's text format. A server is named by its id alone, since a personal one is not every admin's to know. */
export async function readMetrics({ db, fleet, traffic }: Context): Promise<string> {
  const servers = await db.selectFrom("servers").selectAll().where("removedAt", "is", null).execute();
  const { pending, oldest } = await db
    .selectFrom("requests")
    .select(({ fn }) => [fn.countAll<number>().as("pending"), fn.min<number | null>("askedAt").as("oldest")])
    .where("endedAt", "is", null)
    .executeTakeFirstOrThrow();
  const secondsSince = (at: number | null) => (at ? Math.max(0, Date.now() - at) / 1000 : 0);
  const byServer = (read: (server: (typeof servers)[number]) => number) =>
    Object.fromEntries(servers.map((server) => [`{server="${server.id}"}`, read(server)]));

  const gauges: [name: string, help: string, samples: number | Record<string, number>][] = [
    [
      "wheelhouse_server_up",
      "Whether the server is in contact.",
      byServer(({ state }) => Number(isInContact(state))),
    ],
    [
      "wheelhouse_sync_lag_seconds",
      "Since the archive was last compared with the server.",
      byServer(({ lastContactAt, createdAt }) => secondsSince(lastContactAt ?? createdAt)),
    ],
    [
      "wheelhouse_sync_backlog_sessions",
      "Transcripts still to be read.",
      byServer((each) => Math.max(0, each.sessionsTotal - each.sessionsSynced - each.sessionsUnreadable)),
    ],
    ["wheelhouse_pending_requests", "Requests that wait for a person.", pending],
    ["wheelhouse_oldest_request_seconds", "How long the oldest has waited.", secondsSince(oldest)],
    ["wheelhouse_open_streams", "Tabs connected to this replica.", traffic.streams.size],
    ["wheelhouse_synced_servers", "Servers that this replica syncs.", fleet.listSyncedHere().length],
    ["process_resident_memory_bytes", "Memory that this replica holds.", process.memoryUsage.rss()],
  ];
  return gauges
    .flatMap(([name, help, samples]) => [
      `# HELP ${name} ${help}\n# TYPE ${name} gauge\n`,
      ...Object.entries(typeof samples === "number" ? { "": samples } : samples).map(
        ([labels, value]) => `${name}${labels} ${value}\n`,
      ),
    ])
    .join("");
}
