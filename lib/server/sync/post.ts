import type { Connection } from "@/lib/contracts/servers";
import { type Errand, outOfReach } from "../cluster/cluster";
import type { ServerRow } from "../db/schema";
import { createSwitchboard } from "../machines/switchboard";
import { connectOpencode } from "../opencode/connect";
import { callOn } from "../opencode/wire";
import type { SyncServices } from "./link";
import { watchServer } from "./watch-server";

/** Each of an errand's methods is one of these, a dot, and a name. */
export type Desk = "following" | "steering" | "lines" | "workspace";

export interface Post {
  run(errand: Errand): Promise<unknown>;
  stop(): Promise<void>;
}

/** All that the one replica which syncs a server does for it. */
export function openPost(services: SyncServices, server: ServerRow, readConnection: () => Connection): Post {
  const switchboard = server.accepts === null ? undefined : createSwitchboard();
  const watcher = watchServer(
    services,
    server.id,
    switchboard ?? { connect: (signal) => connectOpencode(readConnection(), services.masker, signal) },
  );

  return {
    async run({ method, args }) {
      const [desk, name] = method.split(".") as [Desk, string];
      if (desk === "workspace" && switchboard) return switchboard.callConnector(name, args);
      const following = watcher.following();
      const target = {
        following,
        steering: following?.steering,
        lines: switchboard?.calls,
        workspace: undefined,
      }[desk];
      if (!target) throw services.storage.problem() ?? outOfReach();
      return callOn(target, name, args);
    },
    stop() {
      const stopped = watcher.stop();
      switchboard?.close();
      return stopped;
    },
  };
}
