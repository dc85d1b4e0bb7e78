import type { Logger } from "pino";
import { AppError, isAppError, packError, type SentError, unpackError } from "@/lib/contracts/errors";
import { type Errand, outOfReach } from "./cluster";
import type { Parcels } from "./parcels";
import type { Session } from "./session";

export type ErrandNotice =
  { type: "errand"; from: number; parcel: string } | { type: "outcome"; errand: string; parcel: string };

type Outcome = { value: unknown } | { error: SentError };

// Longer than any errand waits for its server.
const patienceMs = 150_000;

/** Errands between replicas, each run at most once. */
export function createErrands(parcels: Parcels, log: Logger) {
  const awaited = new Map<string, { to: number; settle(outcome: Outcome | undefined): void }>();
  const notify = (session: Session, to: number, notice: ErrandNotice) =>
    session.notify(to, JSON.stringify(notice));

  return {
    async send(session: Session, to: number, errand: Errand): Promise<unknown> {
      const parcel = await parcels.put(errand);
      const outcome = await new Promise<Outcome | undefined>((resolve) => {
        const timer = setTimeout(settle, patienceMs);
        function settle(result?: Outcome): void {
          clearTimeout(timer);
          awaited.delete(parcel);
          resolve(result);
        }
        awaited.set(parcel, { to, settle });
        notify(session, to, { type: "errand", from: session.pid, parcel }).catch(() => settle());
      });
      if (outcome && "value" in outcome) return outcome.value;
      if (outcome) throw unpackError(outcome.error);
      // Taken back, so that a replica which wakes up does not run it late.
      if (await parcels.take(parcel)) throw outOfReach();
      throw new AppError(
        "unreachable",
        "The replica that follows this server went away before it could say how that ended.",
      );
    },

    async receive(
      session: Session,
      notice: ErrandNotice,
      run: (errand: Errand) => Promise<unknown>,
    ): Promise<void> {
      if (notice.type === "outcome")
        return awaited.get(notice.errand)?.settle(await parcels.take(notice.parcel));
      const errand = await parcels.take<Errand>(notice.parcel);
      if (!errand) return;
      const outcome = await run(errand).then(
        (value) => ({ value }),
        (err) => {
          if (!isAppError(err)) log.error({ err, method: errand.method }, "An errand failed");
          return { error: packError(err) };
        },
      );
      await notify(session, notice.from, {
        type: "outcome",
        errand: notice.parcel,
        parcel: await parcels.put(outcome),
      });
    },

    /** Gives up on those sent to any replica but these. */
    keepTo(pids: number[]): void {
      for (const { to, settle } of awaited.values()) if (!pids.includes(to)) settle(undefined);
    },
  };
}
