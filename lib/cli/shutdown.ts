const deadlineMs = 10_000;

const cleanups: (() => unknown)[] = [];
let exiting = false;

/** Cleanups run last in, first out. */
export function onShutdown(cleanup: () => unknown): void {
  cleanups.push(cleanup);
}

export async function shutDown(exitCode: number): Promise<void> {
  // Ctrl-C arrives twice under npm: once from the terminal and once passed on.
  if (exiting) return;
  exiting = true;
  setTimeout(() => process.exit(1), deadlineMs);
  for (let cleanup = cleanups.pop(); cleanup; cleanup = cleanups.pop()) {
    await Promise.resolve().then(cleanup).catch(console.error);
  }
  process.exit(exitCode);
}

export function shutDownOnSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => shutDown(0));
}
