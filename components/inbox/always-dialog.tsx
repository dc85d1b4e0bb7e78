import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Pattern, reachLabels } from "@/components/grants/reach";
import { Dialog } from "@/components/ui/dialog";
import { DialogActions } from "@/components/ui/dialog-parts";
import { Form, Radios, Select } from "@/components/ui/form";
import { Loaded, Notice } from "@/components/ui/states";
import { plural } from "@/lib/contracts/format";
import type { GrantTerms, Offers, ReachKind } from "@/lib/contracts/grants";
import type { InboxRequest } from "@/lib/contracts/requests";
import { useDecide } from "@/lib/queries/mutations";
import { offersQuery } from "@/lib/queries/options";

const lifetimes = [
  ["1", "1 hour"],
  ["8", "8 hours"],
  ["24", "1 day"],
  ["168", "7 days"],
  ["720", "30 days"],
] as const;

const limits: Record<ReachKind, string> = {
  exact: "Only the same call in the same directory.",
  command:
    "With any further arguments. One that is flagged, or has a redirect, a substitution or a glob, still asks.",
  path: "Anything flagged still asks.",
  folder: "Its subfolders too. Anything flagged still asks.",
  origin: "Anything flagged still asks.",
  subagent: "What it then does is asked for as usual.",
};

function whyOnlyExact({ risks, action }: InboxRequest): string {
  if (risks?.length) return "This request is flagged, so a grant covers nothing wider.";
  return action === "bash"
    ? "Its first words do not say enough about what it does to cover anything wider."
    : "";
}

interface Props {
  request: InboxRequest;
  onClose(): void;
}

function Terms({ request, offers, checkout, onClose }: Props & Offers) {
  const decide = useDecide(request.id);
  const [chosen, setChosen] = useState<ReachKind>();
  const [scope, setScope] = useState<GrantTerms["scope"]>("session");
  const [hours, setHours] = useState("24");
  const offer = offers.find(({ reach }) => reach === chosen) ?? offers[0];
  if (!offer) return null;
  const { reach, patterns, alsoAllows } = offer;
  const scopes = [
    ["session", "This session", "With its subagents"],
    ["checkout", "Every session", `In ${checkout}`],
  ] as const;

  return (
    <Form
      onValues={() =>
        decide.mutate({ decision: "always", reach, scope, hours: Number(hours) }, { onSuccess: onClose })
      }
      className="space-y-4"
    >
      <div className="space-y-1.5">
        <Radios
          label="Allow"
          name="reach"
          value={reach}
          options={offers.map((each) => [each.reach, reachLabels[each.reach]] as const)}
          onChange={setChosen}
        />
        <div className="max-h-32 overflow-y-auto rounded-md border bg-sunken px-3 py-2">
          {patterns.map((pattern) => (
            <Pattern key={pattern} text={pattern} />
          ))}
        </div>
        <p className="text-muted text-xs">
          {limits[reach]} {offers.length === 1 && whyOnlyExact(request)}
        </p>
      </div>
      <Radios label="For" name="scope" value={scope} options={scopes} onChange={setScope} />
      <div className="flex items-center justify-between font-medium">
        Expires after
        <Select label="Expires after" value={hours} options={lifetimes} onChange={setHours} />
      </div>
      {alsoAllows[scope] > 0 && (
        <Notice tone="warn">This also allows {plural(alsoAllows[scope], "other waiting request")}.</Notice>
      )}
      <p className="text-muted text-xs">
        Wheelhouse answers each match with “allow once” in your name, so deny rules still hold.
      </p>
      <DialogActions change={decide} submit="Allow always" onClose={onClose} />
    </Form>
  );
}

export function AlwaysDialog({ request, onClose }: Props) {
  const query = useQuery({ ...offersQuery(request.id), gcTime: 0 });
  return (
    // Opened anew once there is something in it to focus.
    <Dialog key={String(query.isPending)} title="Allow always" onClose={onClose}>
      <Loaded query={query}>{(offers) => <Terms request={request} onClose={onClose} {...offers} />}</Loaded>
    </Dialog>
  );
}
