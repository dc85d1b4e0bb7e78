import { setTimeout as sleep } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import QuickLRU from "quick-lru";
import { isAppError } from "@/lib/contracts/errors";
import type { SyncServices } from "../sync/link";
import type { ExaminedFile } from "./examine-file";
import type { Place } from "./places";
import { type Scan, scanPlace } from "./scan-place";

// A server gives out one file per request, and does not say which have changed.
const patienceMs = 100;

interface Shelf {
  latest?: Scan;
  /** One that has not begun, and so will see every change made so far. */
  next?: Promise<Scan>;
  inTurn: LimitFunction;
}

/** What was last read of each place's files. */
export interface Shelves {
  scan(place: Place): Promise<Scan>;
  /** The same, unless that is slow or fails: then the last reading. Open tabs are told if it proves outdated. */
  glance(place: Place): Promise<{ scan: Scan; outdated: string | null }>;
  /** Keeps the last reading in step with a file that was just read or written, or is gone. */
  note(place: Place, path: string, file: ExaminedFile | undefined): void;
}

const isSameScan = (a: Scan, b: Scan) =>
  a.files.size === b.files.size &&
  [...a.files].every(([path, { listed }]) => b.files.get(path)?.listed.version === listed.version);

export function createShelves({ masker, bus }: SyncServices): Shelves {
  const shelves = new QuickLRU<string, Shelf>({ maxSize: 50 });

  function shelfOf({ id, directory, dialect }: Place): Shelf {
    const key = [id, directory, dialect].join(" ");
    const shelf = shelves.get(key) ?? { inTurn: pLimit(1) };
    shelves.set(key, shelf);
    return shelf;
  }

  function scan(place: Place): Promise<Scan> {
    const shelf = shelfOf(place);
    shelf.next ??= shelf.inTurn(async () => {
      shelf.next = undefined;
      const scanned = await scanPlace(masker, place, shelf.latest);
      if (shelf.latest && !isSameScan(shelf.latest, scanned))
        bus.publish({ type: "definitions", serverId: place.server.id });
      shelf.latest = scanned;
      return scanned;
    });
    return shelf.next;
  }

  return {
    scan,
    async glance(place) {
      const shelf = shelfOf(place);
      const scanning = scan(place);
      if (!shelf.latest) return { scan: await scanning, outdated: null };
      const failure = await Promise.race([
        scanning.then(
          () => undefined,
          (error: unknown) => error,
        ),
        sleep(patienceMs),
      ]);
      if (failure && !isAppError(failure, "unreachable")) throw failure;
      return { scan: shelf.latest, outdated: isAppError(failure) ? failure.message : null };
    },
    note(place, path, file) {
      const files = shelfOf(place).latest?.files;
      if (file) files?.set(path, file);
      else files?.delete(path);
    },
  };
}
