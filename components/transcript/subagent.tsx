import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { FormError } from "@/components/ui/form";
import { Loaded } from "@/components/ui/states";
import { MessageRow } from "./message-row";
import { useTranscript } from "./use-transcript";
import type { Shown } from "./whole-part";

/** A transcript within the call that started it. */
export function SubagentTranscript({
  session,
  title,
  atWork,
  children,
}: {
  session: Shown;
  title: string;
  atWork: boolean;
  children: ReactNode;
}) {
  const { query, rows, older, hasOlder } = useTranscript(session, atWork);
  return (
    <section aria-label={`Subagent: ${title}`} className="rounded-lg border px-3.5 py-2.5">
      {children}
      {hasOlder && (
        <Button className="mt-2" busy={older.isPending} onClick={() => older.mutate()}>
          Show earlier messages
        </Button>
      )}
      <FormError error={older.error} />
      <Loaded query={query}>{() => rows.map((row) => <MessageRow key={row.message.id} {...row} />)}</Loaded>
    </section>
  );
}
