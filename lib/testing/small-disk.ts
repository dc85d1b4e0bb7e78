import { execFileSync, spawnSync } from "node:child_process";
import { rmSync, statfsSync } from "node:fs";
import { join } from "node:path";
import type { Scratch } from "./scratch";

/** A file system of its own, or undefined without the right to mount one. */
export function mountSmallDisk(scratch: Scratch, megabytes: number) {
  const directory = scratch.directory("disk");
  const { status } = spawnSync("mount", ["-t", "tmpfs", "-o", `size=${megabytes}m`, "tmpfs", directory]);
  if (status !== 0) return undefined;
  scratch.defer(() => execFileSync("umount", [directory]));
  const ballast = join(directory, "ballast");
  return {
    directory,
    fill(): void {
      const { bavail, bsize } = statfsSync(directory);
      // It fails at the end if something else has taken room meanwhile, and the disk is full all the same.
      spawnSync("dd", ["if=/dev/zero", `of=${ballast}`, `bs=${bsize}`, `count=${bavail}`]);
    },
    free: () => rmSync(ballast),
  };
}
