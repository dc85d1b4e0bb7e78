// On a machine with memory to spare, V8 lets garbage pile up to four times the live heap, and takes 64 MB for young objects.
const heapFlags = ["--heap-growing-percent=30", "--max-semi-space-size=8"];

/** Such flags count only when Node starts, so this process is replaced by one that has them. It keeps its id. */
export function restartWithSmallHeap(): void {
  const { execPath, execArgv, argv, platform, channel } = process;
  // Windows cannot do that, and a process manager's channel would not survive it.
  if (platform === "win32" || channel || heapFlags.every((flag) => execArgv.includes(flag))) return;
  process.execve?.(execPath, [execPath, ...heapFlags, ...execArgv, ...argv.slice(1)]);
}
