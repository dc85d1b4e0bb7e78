import { Button } from "@/components/ui/button";
import { Form, Input } from "@/components/ui/form";
import { plural } from "@/lib/contracts/format";
import type { InboxRequest } from "@/lib/contracts/requests";

export function describeRejection(others: number, fallTogether = others > 0): string {
  if (others > 0)
    return `This also rejects ${plural(others, "other request")} of the same session, and may end its turn.`;
  return fallTogether
    ? "Rejecting several requests of one session may end its turn."
    : "With a reason the agent carries on; without one its turn ends.";
}

export function ReasonInput() {
  return (
    <Input
      name="message"
      aria-label="Reason"
      placeholder="Why, or what to do instead"
      maxLength={10_000}
      autoComplete="off"
      autoFocus
      className="flex-1 basis-64"
    />
  );
}

interface Props {
  request: InboxRequest;
  busy: boolean;
  onReject(message: string | undefined): void;
  onCancel(): void;
}

export function RejectForm({ request: { questions, siblings }, busy, onReject, onCancel }: Props) {
  return (
    <Form
      onValues={({ message }) => onReject(message)}
      onKeyDown={({ key }) => key === "Escape" && onCancel()}
      className="space-y-2"
    >
      <div className="flex flex-wrap gap-2">
        {!questions && <ReasonInput />}
        <Button type="submit" look="danger" busy={busy} autoFocus={Boolean(questions)}>
          Reject
        </Button>
        <Button look="quiet" onClick={onCancel}>
          Cancel
        </Button>
      </div>
      <p className={siblings > 0 ? "text-warn text-xs" : "text-muted text-xs"}>
        {questions ? "The agent's turn ends." : describeRejection(siblings)}
      </p>
    </Form>
  );
}
