import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Ago } from "@/components/ui/clock";
import { ConfirmButton } from "@/components/ui/dialog-parts";
import { ListRow } from "@/components/ui/page";
import type { Device } from "@/lib/contracts/notices";
import { type ChannelPath, useRemoveChannel, useTestChannel } from "@/lib/queries/mutations";

interface Props {
  channel: Device;
  path: ChannelPath;
  tags: ReactNode;
  facts?: ReactNode[];
}

export function ChannelRow({ channel: { name, lastDeliveredAt, problem }, path, tags, facts = [] }: Props) {
  const test = useTestChannel(path);
  const failure = test.error?.message ?? problem;
  const delivery = lastDeliveredAt ? (
    <span key="last">
      last delivered <Ago at={lastDeliveredAt} />
    </span>
  ) : (
    "nothing delivered yet"
  );
  return (
    <li aria-label={name} className="px-4 py-3">
      <ListRow name={name} tags={tags} facts={[...facts, delivery]}>
        <Button busy={test.isPending} onClick={() => test.mutate()}>
          Send a test
        </Button>
        <ConfirmButton
          label="Remove"
          question={`Remove ${name}?`}
          confirm="Remove"
          change={useRemoveChannel(path)}
        >
          Nothing more is sent to it.
        </ConfirmButton>
      </ListRow>
      {failure && (
        <p role="alert" className="mt-1 text-bad text-xs">
          {failure}
        </p>
      )}
    </li>
  );
}
