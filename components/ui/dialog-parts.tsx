import { Check, Copy } from "lucide-react";
import { type ComponentProps, type ReactNode, useRef, useState } from "react";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { Form, FormError, Textarea } from "./form";

interface Progress {
  isPending: boolean;
  error: Error | null;
}

interface DialogActionsProps {
  change: Progress;
  submit: string;
  look?: ComponentProps<typeof Button>["look"];
  onClose(): void;
  children?: ReactNode;
}

/** The end of a dialog's form: what went wrong, Cancel, and the button that submits. */
export function DialogActions({ change, submit, look = "primary", onClose, children }: DialogActionsProps) {
  return (
    <>
      <FormError error={change.error} />
      <div className="flex justify-end gap-2 pt-1">
        {children}
        <Button look="quiet" onClick={onClose}>
          Cancel
        </Button>
        <Button type="submit" look={look} busy={change.isPending}>
          {submit}
        </Button>
      </div>
    </>
  );
}

/** A button that opens a dialog, which starts afresh each time. */
export function DialogButton({
  label,
  render,
  ...button
}: ComponentProps<typeof Button> & { label: ReactNode; render(close: () => void): ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <span>
      <Button {...button} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {open && render(() => setOpen(false))}
    </span>
  );
}

interface Confirmation {
  question: string;
  confirm: string;
  look?: DialogActionsProps["look"];
  change: Progress & { mutate(input: undefined, options: { onSuccess(): void }): void };
  /** What will happen. */
  children: ReactNode;
}

export function ConfirmDialog({
  question,
  confirm,
  look = "danger",
  change,
  children,
  onClose,
}: Confirmation & { onClose(): void }) {
  return (
    <Dialog title={question} onClose={onClose}>
      <Form onValues={() => change.mutate(undefined, { onSuccess: onClose })} className="space-y-4">
        <p className="text-muted">{children}</p>
        <DialogActions change={change} submit={confirm} look={look} onClose={onClose} />
      </Form>
    </Dialog>
  );
}

export function ConfirmButton({ label, ...confirmation }: Confirmation & { label: string }) {
  return (
    <DialogButton label={label} render={(close) => <ConfirmDialog {...confirmation} onClose={close} />} />
  );
}

/** For a change that has no form of its own to show its failure in. */
export function ErrorDialog({
  title,
  change: { error, reset },
}: {
  title: string;
  change: { error: Error | null; reset(): void };
}) {
  if (!error) return null;
  return (
    <Dialog title={title} onClose={reset}>
      <Form onValues={reset} className="space-y-4">
        <FormError error={error} />
        <Button type="submit" className="w-full">
          Close
        </Button>
      </Form>
    </Dialog>
  );
}

export function CopyField({ label, text }: { label: string; text: string }) {
  const input = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState(false);
  function copy(): void {
    input.current?.select();
    // Unlike the clipboard API, this also works on plain HTTP.
    setCopied(document.execCommand("copy"));
  }
  return (
    <div className="flex gap-2 max-sm:flex-col">
      <Textarea
        ref={input}
        aria-label={label}
        value={text}
        readOnly
        autoFocus
        className="min-w-0 break-all font-mono"
      />
      <Button onClick={copy}>
        {copied ? <Check /> : <Copy />}
        {copied ? "Copied" : "Copy"}
      </Button>
    </div>
  );
}

/** The whole of a dialog that only hands over a link or a secret. */
export function CopyAndClose({
  label,
  text,
  onClose,
  children,
}: {
  label: string;
  text: string;
  onClose(): void;
  children: ReactNode;
}) {
  return (
    <div className="space-y-4">
      <p className="wrap-anywhere text-muted">{children}</p>
      <CopyField label={label} text={text} />
      <Button look="primary" className="w-full" onClick={onClose}>
        Done
      </Button>
    </div>
  );
}
