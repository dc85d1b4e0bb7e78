import { ConfirmDialog } from "@/components/ui/dialog-parts";
import { useRevokeShare } from "@/lib/queries/shares";

export function RevokeDialog({ id, onRevoked, onClose }: { id: string; onRevoked(): void; onClose(): void }) {
  const revoke = useRevokeShare(id);
  return (
    <ConfirmDialog
      question="Revoke this share?"
      confirm="Revoke"
      change={{ ...revoke, mutate: () => revoke.mutateAsync().then(onRevoked, () => {}) }}
      onClose={onClose}
    >
      Its links stop working at once, and it is erased with its comments. The session itself stays.
    </ConfirmDialog>
  );
}
