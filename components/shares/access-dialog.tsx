import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { When } from "@/components/ui/clock";
import { Dialog } from "@/components/ui/dialog";
import { CopyField, DialogActions } from "@/components/ui/dialog-parts";
import { Form, FormError, Select } from "@/components/ui/form";
import type { Audience, ShareDetail } from "@/lib/contracts/shares";
import {
  sharingSettingsQuery,
  useCreatePublicLink,
  useRemovePublicLink,
  useSetAudience,
} from "@/lib/queries/shares";
import { AudienceFields } from "./audience-fields";

const lifetimes = [
  ["1", "For 1 day"],
  ["7", "For 7 days"],
  ["30", "For 30 days"],
  ["90", "For 90 days"],
] as const;

function PublicLink({ share: { id, publicLink } }: { share: ShareDetail }) {
  const isAllowed = useQuery(sharingSettingsQuery()).data?.publicLinks;
  const [days, setDays] = useState("7");
  const [create, remove] = [useCreatePublicLink(id), useRemovePublicLink(id)];
  return (
    <div className="space-y-1.5">
      <p className="font-medium">For people without an account</p>
      {publicLink ? (
        <>
          <CopyField label="Public link" text={publicLink.url} />
          <p className="flex items-center justify-between text-muted text-xs">
            <span>
              Anyone who has it can read this until <When at={publicLink.expiresAt} />, without comments.
            </span>
            <Button look="quiet" busy={remove.isPending} onClick={() => remove.mutate()}>
              End it
            </Button>
          </p>
        </>
      ) : isAllowed ? (
        <div className="flex gap-2">
          <Select label="Lifetime" value={days} options={lifetimes} onChange={setDays} />
          <Button busy={create.isPending} onClick={() => create.mutate({ days: Number(days) })}>
            Make a public link
          </Button>
        </div>
      ) : (
        <p className="text-muted">Public links are off. An admin can allow them in Settings.</p>
      )}
      <FormError error={create.error ?? remove.error} />
    </div>
  );
}

export function AccessDialog({ share, onClose }: { share: ShareDetail; onClose(): void }) {
  const [audience, setAudience] = useState<Audience>(
    share.audience === "team"
      ? "team"
      : share.audience.map(({ id }) => id).filter((id) => share.readers.some((reader) => reader.id === id)),
  );
  const save = useSetAudience(share.id);
  return (
    <Dialog title="Access" onClose={onClose}>
      <Form onValues={() => save.mutate({ audience }, { onSuccess: onClose })} className="space-y-4">
        <CopyField label="Link" text={share.url} />
        <AudienceFields audience={audience} onChange={setAudience} />
        <PublicLink share={share} />
        <DialogActions change={save} submit="Save" onClose={onClose} />
      </Form>
    </Dialog>
  );
}
