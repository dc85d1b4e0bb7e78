"use client";

import { useQuery } from "@tanstack/react-query";
import { Status, Tag } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { FormError } from "@/components/ui/form";
import { Card } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import type { Device } from "@/lib/contracts/notices";
import { useSwitchNotices } from "@/lib/queries/mutations";
import { choiceQuery, devicesQuery } from "@/lib/queries/options";
import { useBrowserNotices } from "@/lib/queries/this-browser";
import { ChannelRow } from "./channel-row";

const explanations = {
  unknown: "Checking…",
  unsupported:
    "Notifications need an https:// address or localhost. On an iPhone, first add Wheelhouse to the Home Screen.",
  blocked: "Notifications are blocked. Allow them for this site in the browser's settings.",
  off: "Get a notification here, also when Wheelhouse is closed.",
  on: "On while a Wheelhouse tab is open. This browser has no push subscription.",
  push: "On, also when Wheelhouse is closed.",
};

function Devices({ devices }: { devices: Device[] }) {
  const { state, deviceId } = useBrowserNotices();
  const change = useSwitchNotices(useQuery(choiceQuery()).data?.pushKey ?? "");
  const isOn = state === "on" && !change.isPending;
  const shown = change.isPending ? "unknown" : devices.some(({ id }) => id === deviceId) ? "push" : state;
  return (
    <ul className="divide-y">
      <li aria-label="This browser" className="px-4 py-3">
        <div className="flex items-center justify-between gap-3">
          <div>
            <p className="font-medium">
              <Status tone={isOn ? "good" : "hollow"}>This browser</Status>
            </p>
            <p role="status" className="text-muted text-xs max-sm:min-h-8">
              {explanations[shown]}
            </p>
          </div>
          {(state === "on" || state === "off") && (
            <Button
              look={isOn ? "plain" : "primary"}
              busy={change.isPending}
              onClick={() => change.mutate(!isOn)}
            >
              {isOn ? "Turn off" : "Turn on"}
            </Button>
          )}
        </div>
        <FormError error={change.error} />
      </li>
      {devices.map((device) => (
        <ChannelRow
          key={device.id}
          channel={device}
          path={`/me/devices/${device.id}`}
          tags={device.id === deviceId && <Tag>This one</Tag>}
        />
      ))}
    </ul>
  );
}

export function DevicesCard() {
  return (
    <Card title="My devices">
      <Loaded query={useQuery(devicesQuery())}>{({ items }) => <Devices devices={items} />}</Loaded>
    </Card>
  );
}
