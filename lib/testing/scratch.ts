import { mkdtempSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

export type Scratch = ReturnType<typeof createScratch>;

/** A temporary directory, and whatever must be stopped before it is deleted. */
export function createScratch() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "wheelhouse-test-")));
  const cleanups: (() => unknown)[] = [() => rm(root, { recursive: true, force: true, maxRetries: 5 })];
  return {
    root,
    directory: (name = "dir") => mkdtempSync(join(root, `${name}-`)),
    defer: (cleanup: () => unknown) => void cleanups.push(cleanup),
    async close(): Promise<void> {
      for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
    },
  };
}
