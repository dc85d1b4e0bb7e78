"use client";

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { ConfirmDialog } from "@/components/ui/dialog-parts";
import { Select } from "@/components/ui/form";
import { Card } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { plural } from "@/lib/contracts/format";
import { useSetRetention } from "@/lib/queries/mutations";
import { retentionQuery } from "@/lib/queries/options";

const usualDays = [30, 90, 180, 365, 730];

function RetentionDialog({ days, onClose }: { days: number | null; onClose(): void }) {
  const due = useQuery({ ...retentionQuery(days), gcTime: 0 }).data?.due;
  const change = useSetRetention(days);
  return (
    <ConfirmDialog
      question={days ? `Keep transcripts for ${plural(days, "day")}?` : "Keep transcripts for ever?"}
      confirm={due ? `Erase ${plural(due, "session")}` : "Save"}
      look={due ? "danger" : "primary"}
      change={{ ...change, isPending: change.isPending || due === undefined }}
      onClose={onClose}
    >
      {days
        ? "Older ones are erased for good, now and from now on, on personal servers too."
        : "Those that have been erased do not come back."}
    </ConfirmDialog>
  );
}

export function RetentionCard() {
  const [chosen, setChosen] = useState<string>();
  return (
    <Card title="Transcript retention">
      <Loaded query={useQuery(retentionQuery())}>
        {({ days }) => (
          <div className="flex flex-wrap items-center gap-x-6 gap-y-3 p-4">
            <p className="flex-1 basis-72 text-muted">
              A session that has not changed for this long is purged from the archive. Its cost, its shares
              and the audit log stay, and opencode keeps its own copy.
            </p>
            <Select
              label="Keep transcripts"
              value={`${days ?? "ever"}`}
              options={[
                ["ever", "Keep for ever"],
                ...[...new Set([...usualDays, days ?? 30])]
                  .sort((a, b) => a - b)
                  .map((each) => [`${each}`, `Keep for ${plural(each, "day")}`] as const),
              ]}
              onChange={setChosen}
            />
          </div>
        )}
      </Loaded>
      {chosen && <RetentionDialog days={Number(chosen) || null} onClose={() => setChosen(undefined)} />}
    </Card>
  );
}
