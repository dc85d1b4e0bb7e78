import type { UseMutationResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Facts } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { FormError } from "@/components/ui/form";
import { Pattern } from "./reach";

interface Props {
  pattern: string;
  what: ReactNode[];
  history: ReactNode[];
  revoke: UseMutationResult<unknown, Error, void> | undefined;
}

/** Revoking needs no confirming: at worst, the agent asks again. */
export function ApprovalRow({ pattern, what, history, revoke }: Props) {
  return (
    <li className="flex items-center gap-3 px-4 py-3">
      <div className="min-w-0 flex-1 space-y-0.5">
        <Pattern text={pattern} />
        <Facts items={what} />
        <Facts items={history} />
        <FormError error={revoke?.error ?? null} />
      </div>
      {revoke && (
        <Button busy={revoke.isPending} onClick={() => revoke.mutate()}>
          Revoke
        </Button>
      )}
    </li>
  );
}
