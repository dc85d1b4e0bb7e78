import { hash } from "node:crypto";
import pLimit from "p-limit";
import pg from "pg";

// A replica's own connection to PostgreSQL. Its locks last exactly as long as it does, so a replica that dies
// gives up its servers at once, and one that freezes or is cut off does after `silenceMs`.

const silenceMs = 15_000;

/** The first half of each lock's key. 4700 is taken by writes. */
export const lockKinds = { server: 4701, replica: 4702, turn: 4703 } as const;
type LockKind = keyof typeof lockKinds;

export const lockKeyOf = (name: string) => hash("sha256", name, "buffer").readUInt32BE() >>> 1;

export interface Lock {
  kind: number;
  key: number;
  pid: number;
}

const locksQuery = `select classid::int as kind, objid::int as key, pid from pg_locks
  where locktype = 'advisory' and objsubid = 2 and granted
  and database = (select oid from pg_database where datname = current_database())`;

export type Session = Awaited<ReturnType<typeof openSession>>;

export async function openSession(connectionString: string, onNotice: (payload: string) => void) {
  const client = new pg.Client({
    connectionString,
    connectionTimeoutMillis: 10_000,
    query_timeout: silenceMs / 2,
  });
  const ended = new AbortController();
  const end = () => {
    ended.abort();
    return client.end().catch(() => {});
  };
  client.on("error", end).on("end", () => ended.abort());
  client.on("notification", ({ payload = "" }) => onNotice(payload));

  const inOrder = pLimit(1);
  /** After any failure it is not known which locks are held, so all are given up. */
  const query = <Row extends pg.QueryResultRow>(text: string, values?: unknown[]) =>
    inOrder(() => client.query<Row>(text, values)).then(
      ({ rows }) => rows,
      (error) => {
        end();
        throw error;
      },
    );

  await client.connect();
  const [{ pid }] = (await query("select pg_backend_pid() as pid")) as [{ pid: number }];
  await query(`set idle_session_timeout = ${silenceMs}; listen wheelhouse; listen wheelhouse_${pid}`);
  const onLock = (call: string) => async (kind: LockKind, name: string) =>
    (await query(`select ${call}($1, $2) as done`, [lockKinds[kind], lockKeyOf(name)]))[0]?.done === true;

  return {
    pid,
    ended: ended.signal,
    end,
    tryLock: onLock("pg_try_advisory_lock"),
    shareLock: onLock("pg_try_advisory_lock_shared"),
    unlock: onLock("pg_advisory_unlock"),
    listLocks: () => query<Lock>(locksQuery),
    /** To one replica, or to all. */
    notify: (to: number | undefined, payload: string) =>
      query("select pg_notify($1, $2)", [to ? `wheelhouse_${to}` : "wheelhouse", payload]),
  };
}
