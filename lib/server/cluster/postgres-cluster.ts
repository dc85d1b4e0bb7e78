import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { Logger } from "pino";
import { AppError } from "@/lib/contracts/errors";
import type { LiveEvent } from "@/lib/contracts/live";
import type { Db } from "../db/schema";
import { createLocalBus } from "../live/bus";
import type { Vault } from "../vault";
import { type Cluster, createTurns, type Member, outOfReach } from "./cluster";
import { createErrands, type ErrandNotice } from "./errands";
import { createParcels } from "./parcels";
import { lockKeyOf, lockKinds, openSession, type Session } from "./session";

type EventNotice = { type: "event"; from: number } & ({ event: LiveEvent } | { parcel: string });

const reviewEveryMs = 1000;
const sweepEveryMs = 60_000;
const retryTurnMs = 25;
// PostgreSQL takes under 8,000.
const maxNoticeBytes = 7900;

/** Replicas know of each other only through PostgreSQL: its locks say who does what, and it carries their words. */
export async function openPostgresCluster(url: string, db: Db, vault: Vault, log: Logger): Promise<Cluster> {
  const local = createLocalBus();
  const parcels = createParcels(db, vault);
  const errands = createErrands(parcels, log);
  const [sending, receiving, inTurnHere] = [pLimit(1), pLimit(1), createTurns()];
  const closing = new AbortController();
  const held = new Set<string>();
  const warn = (err: unknown) =>
    closing.signal.aborted || log.warn({ err }, "Replicas cannot reach each other");
  let member: Member | undefined;
  let session = await connect();

  async function connect(): Promise<Session> {
    const fresh = await openSession(url, receive);
    // Its locks end with it, so its servers are let go at once, before another replica takes them up.
    fresh.ended.addEventListener("abort", () => member?.review().catch(warn));
    return fresh;
  }

  function receive(payload: string): void {
    const notice: EventNotice | ErrandNotice = JSON.parse(payload);
    if (notice.type !== "event") {
      errands
        .receive(session, notice, (errand) => member?.run(errand) ?? Promise.reject(outOfReach()))
        .catch(warn);
    } else if (notice.from !== session.pid) {
      receiving(async () => {
        const event = "event" in notice ? notice.event : await parcels.read<LiveEvent>(notice.parcel);
        if (event) local.publish(event);
      }).catch(warn);
    }
  }

  async function broadcast(event: LiveEvent): Promise<void> {
    if (session.ended.aborted) return;
    const head = { type: "event", from: session.pid } as const;
    const whole = JSON.stringify({ ...head, event });
    const fits = Buffer.byteLength(whole) < maxNoticeBytes;
    await session.notify(
      undefined,
      fits ? whole : JSON.stringify({ ...head, parcel: await parcels.put(event) }),
    );
  }

  function publish(event: LiveEvent): void {
    local.publish(event);
    sending(broadcast, event).catch(warn);
  }

  const listReplicas = async (from: Session) =>
    (await from.listLocks()).filter(({ kind }) => kind === lockKinds.replica);

  /** Each replica shares the lock that its key names, so that they can be counted and their keys compared. */
  async function enter(fresh: Session): Promise<void> {
    await fresh.shareLock("replica", vault.keyCheck);
    if ((await listReplicas(fresh)).every(({ key }) => key === lockKeyOf(vault.keyCheck))) return;
    await fresh.end();
    throw new AppError(
      "invalid",
      "Another Wheelhouse on this database has a different key; give them all one WHEELHOUSE_SECRET.",
    );
  }

  async function reconnect(): Promise<void> {
    const fresh = await connect();
    if (member) await enter(fresh);
    held.clear();
    session = fresh;
    // Events were missed both ways, and this one makes every tab read everything again.
    publish({ type: "access" });
  }

  async function review(): Promise<void> {
    if (session.ended.aborted) {
      errands.keepTo([]);
      // Its servers are another's by now.
      await member?.review();
      await reconnect();
    }
    errands.keepTo((await listReplicas(session)).map(({ pid }) => pid));
    await member?.review();
  }

  const reviewing = (async () => {
    while (await sleep(reviewEveryMs, true, closing).catch(() => false)) await review().catch(warn);
  })();
  const sweeping = setInterval(() => parcels.sweep().catch(warn), sweepEveryMs);

  return {
    bus: { publish, subscribe: local.subscribe },
    isConnected: () => !session.ended.aborted,

    async join(joining) {
      await enter(session);
      member = joining;
    },

    async claim(serverIds) {
      const fairShare = Math.ceil(serverIds.length / (await listReplicas(session)).length);
      const own = serverIds.filter((id) => held.has(id));
      for (const id of serverIds) {
        if (own.length >= fairShare || held.has(id) || !(await session.tryLock("server", id))) continue;
        held.add(id);
        own.push(id);
      }
      return own.slice(0, fairShare);
    },

    async release(serverIds) {
      for (const id of serverIds)
        if (held.delete(id) && !session.ended.aborted) await session.unlock("server", id);
    },

    async forward(errand) {
      const locks = await session.listLocks().catch(() => []);
      const holder = locks.find(
        ({ kind, key }) => kind === lockKinds.server && key === lockKeyOf(errand.serverId),
      );
      if (!holder || holder.pid === session.pid) throw outOfReach();
      return errands.send(session, holder.pid, errand);
    },

    inTurn: (name, step) =>
      inTurnHere(name, async () => {
        const holder = session;
        while (!(await holder.tryLock("turn", name))) await sleep(retryTurnMs);
        return step().finally(() => holder.unlock("turn", name).catch(warn));
      }),

    async close() {
      closing.abort();
      clearInterval(sweeping);
      errands.keepTo([]);
      await Promise.all([reviewing, sending(() => {}), receiving(() => {})]);
      await session.end();
    },
  };
}
