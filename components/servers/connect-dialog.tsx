import { useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import { useState } from "react";
import { Status } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { CopyField } from "@/components/ui/dialog-parts";
import { Radios } from "@/components/ui/form";
import { Loaded } from "@/components/ui/states";
import { useActor } from "@/lib/queries/actor";
import { machineLineQuery } from "@/lib/queries/options";
import { useServers } from "./server-status";

const ways = [
  ["", "Run the connector", "It finds or starts opencode 1 or 2, and stays running."],
  [" --plugin", "Install the plugin", "Each plain opencode 1 terminal then connects by itself."],
] as const;

export function ConnectDialog({ onClose }: { onClose(): void }) {
  const { id } = useActor();
  const [way, setWay] = useState<(typeof ways)[number][0]>("");
  const machines = useServers().filter(({ accepts, owner }) => accepts && owner?.id === id);
  const [before] = useState(machines);
  const joined = machines.find((machine) => !before.some((each) => each.id === machine.id));
  return (
    <Dialog wide title="Connect a machine" onClose={onClose}>
      <div className="space-y-4">
        <Radios label="How" name="way" value={way} options={ways} onChange={setWay} />
        <div className="space-y-1.5">
          <p className="font-medium">Paste this into its terminal</p>
          <Loaded query={useQuery(machineLineQuery())}>
            {({ command }) => <CopyField key={way} label="Command" text={command + way} />}
          </Loaded>
          <p className="text-muted text-xs">
            It works once, within an hour, and needs Node 26 or later. It asks which projects to reveal, and
            only you see them until you widen that. The machine accepts approvals; add{" "}
            <code>--accept watch</code> for less, or <code>--accept everything</code> to prompt and edit from
            here.
          </p>
        </div>
        <div className="flex items-center justify-between gap-3">
          <p role="status" className="flex min-w-0 items-center gap-1.5 text-muted">
            {joined ? (
              <>
                <CircleCheck className="size-3.5 shrink-0 text-good" />
                <span className="truncate text-ink">{joined.name} has joined.</span>
              </>
            ) : (
              <Status tone="busy">Waiting for a new machine</Status>
            )}
          </p>
          <Button look={joined ? "primary" : "plain"} onClick={onClose}>
            Done
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
