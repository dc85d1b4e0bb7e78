import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { FormError } from "@/components/ui/form";
import type { SessionDetail } from "@/lib/contracts/sessions";
import type { Message, Part } from "@/lib/contracts/transcript";
import { type TranscriptSource, wholeMessageQuery } from "@/lib/queries/transcript";
import { useChoice } from "./fold";

/** A session, or a share of one, as far as its rows need to know it. */
export interface Shown extends Pick<SessionDetail, "directory" | "subagents"> {
  source: TranscriptSource;
  renderSubagent(id: string): ReactNode;
}

export interface PartProps<Kind extends Part = Part> {
  session: Shown;
  message: Message;
  part: Kind;
}

export const keyOfPart = ({ message, part }: Record<"message" | "part", { id: string }>) =>
  `${message.id} ${part.id}`;

/** Shows a part as the page brought it, and fetches the rest of a large one when asked. */
export function WholePart<Kind extends Part>({
  children,
  ...props
}: PartProps<Kind> & { children(part: Kind): ReactNode }) {
  const { session, message, part } = props;
  const [wanted, setWanted] = useChoice(`${keyOfPart(props)} whole`, false);
  const options = wholeMessageQuery(session.source, message.id);
  // A call that has moved on since is fetched again.
  const stage = "status" in part ? part.status : String(message.finished);
  const query = useQuery({
    ...options,
    queryKey: [...options.queryKey, stage],
    enabled: wanted && Boolean(part.clipped),
  });
  const whole = wanted ? (query.data?.parts.find(({ id }) => id === part.id) as Kind | undefined) : undefined;

  return (
    <>
      {children(whole ?? part)}
      {part.clipped && !whole && (
        <div className="mt-1.5 flex items-center gap-3 text-xs">
          <Button busy={query.isFetching} onClick={() => (wanted ? query.refetch() : setWanted(true))}>
            Show all
          </Button>
          {query.error ? (
            <FormError error={query.error} />
          ) : (
            <span className="text-muted">Only the start is shown.</span>
          )}
        </div>
      )}
    </>
  );
}
