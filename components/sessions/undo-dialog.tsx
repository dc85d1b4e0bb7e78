import { useQuery } from "@tanstack/react-query";
import { Exact } from "@/components/code/exact";
import { Dialog } from "@/components/ui/dialog";
import { DialogActions } from "@/components/ui/dialog-parts";
import { Form } from "@/components/ui/form";
import { Loaded, Notice } from "@/components/ui/states";
import { plural } from "@/lib/contracts/format";
import type { SessionDetail } from "@/lib/contracts/sessions";
import { undoPlanQuery, useSessionStep } from "@/lib/queries/steering";

const mostListed = 500;

function FileList({ label, paths }: { label: string; paths: string[] }) {
  if (paths.length === 0) return null;
  return (
    <div className="space-y-1.5">
      <p className="font-medium">{label}</p>
      <ul
        aria-label={label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
        tabIndex={0}
        className="wrap-anywhere max-h-44 overflow-y-auto rounded-md border bg-sunken px-3 py-2 font-mono text-xs leading-5"
      >
        {paths.slice(0, mostListed).map((path) => (
          <li key={path}>
            <Exact text={path} />
          </li>
        ))}
        {paths.length > mostListed && <li className="text-muted">and {paths.length - mostListed} more</li>}
      </ul>
    </div>
  );
}

interface Props {
  session: SessionDetail;
  step: "undo" | "redo";
  messageId?: string;
  onClose(): void;
}

export function UndoDialog({ session, step, messageId, onClose }: Props) {
  const plan = useQuery(undoPlanQuery(session.id, step, messageId));
  // By the turn that was shown, even if another has begun since.
  const change = useSessionStep(
    session.id,
    step,
    step === "undo" ? { messageId: plan.data?.messageId } : undefined,
  );
  const word = step === "undo" ? "Undo" : "Redo";
  return (
    <Dialog title={plan.data ? `${word} ${plural(plan.data.turns, "turn")}?` : word} onClose={onClose}>
      <Loaded query={plan}>
        {({ files, kept, resetsCheckout }) => (
          <Form onValues={() => change.mutate(undefined, { onSuccess: onClose })} className="space-y-4">
            <p className="text-muted">
              {step === "undo"
                ? "The agent forgets what was said and done. You can redo until the next prompt."
                : "The agent remembers what was undone."}{" "}
              {files.length === 0
                ? "No file is restored."
                : "Any change made to these files since is replaced too."}
            </p>
            <FileList label={`Restores ${plural(files.length, "file")}`} paths={files} />
            {step === "undo" && (
              <FileList label="Stay as they are: opencode has no snapshot of them" paths={kept} />
            )}
            {resetsCheckout && (
              <Notice tone="warn">
                opencode 1 also puts every other file of the checkout back as it was at the first undo. So
                this is refused if uncommitted work has changed since.
              </Notice>
            )}
            <DialogActions change={change} submit={word} onClose={onClose} />
          </Form>
        )}
      </Loaded>
    </Dialog>
  );
}
