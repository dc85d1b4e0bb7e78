import { Diff } from "@/components/code/diff";
import { Exact } from "@/components/code/exact";
import { Lines, splitLines } from "@/components/code/lines";
import type { InboxRequest } from "@/lib/contracts/requests";

// What a diff already shows.
const inDiff = /^(oldString|newString|content|patchText|filePath|path)$/;

/** The call's other arguments. A working directory, for one, changes what a command does. */
function otherArguments({ input = {}, summary, diff }: InboxRequest): string[] {
  return Object.entries(input)
    .filter(([name, value]) => value !== summary && name !== "description" && !(diff && inDiff.test(name)))
    .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
}

const exactLines = (text: string, className?: string) =>
  splitLines(text).map((line) => ({ className, content: <Exact text={line} /> }));

/** All of what is asked for. It scrolls in a box of its own, so the buttons stay in view. */
export function RequestSubject({ request }: { request: InboxRequest }) {
  const others = otherArguments(request).join("\n");
  return (
    <div className="divide-y overflow-hidden rounded-md border bg-sunken *:max-h-[35dvh]">
      <Lines label="Request" lines={exactLines(request.summary)} />
      {others && <Lines label="Other arguments" lines={exactLines(others, "text-muted")} />}
      {request.diff && <Diff diff={request.diff} />}
    </div>
  );
}
