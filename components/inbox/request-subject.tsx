import { Diff } from "@/components/code/diff";
import { Exact } from "@/components/code/exact";
import { type Line, Lines, splitLines } from "@/components/code/lines";
import { plural } from "@/lib/contracts/format";
import { placeholder } from "@/lib/contracts/mask";
import type { InboxRequest } from "@/lib/contracts/requests";
import { RiskFlags } from "./risk-flags";

// What a diff already shows.
const inDiff = /^(oldString|newString|content|patchText|filePath|path)$/;

/** The call's other arguments. A working directory, for one, changes what a command does. */
function otherArguments({ input = {}, summary, diff }: InboxRequest): string[] {
  return Object.entries(input)
    .filter(([name, value]) => value !== summary && name !== "description" && !(diff && inDiff.test(name)))
    .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
}

/** Padding could push the rest of a command out of sight, so a long blank stretch is named instead. */
function exactLines(text: string, className?: string): Line[] {
  const unpadded = text.replace(/[ \t\n]{12,}/g, (blank) => {
    const breaks = blank.split("\n").length - 1;
    if (breaks > 3) return `\n‹${breaks - 1} blank lines›\n`;
    return blank.replace(/[ \t]{40,}/g, ({ length }) => ` ‹${length} spaces› `);
  });
  return splitLines(unpadded).map((line) => ({ className, content: <Exact text={line} /> }));
}

function cautionsFor(shown: string[]): string[] {
  const text = shown.join("\n");
  const lines = splitLines(text).length;
  // Many systems show no scrollbar until you scroll.
  const mayOverflow = shown.some((each) => each.length > 300 || splitLines(each).length > 8);
  return [
    ...(mayOverflow
      ? [
          `${plural(lines, "line")}, ${plural(text.length, "character")}: scroll to the end before you decide.`,
        ]
      : []),
    ...(text.includes(placeholder)
      ? ["Part of this looks like a secret and is masked. The agent uses the real text."]
      : []),
  ];
}

/** All of what is asked for. It scrolls in a box of its own, so the buttons stay in view. */
export function RequestSubject({ request }: { request: InboxRequest }) {
  const { summary, diff = "", risks } = request;
  const others = otherArguments(request).join("\n");
  const cautions = cautionsFor(
    [summary, others, diff.slice(Math.max(0, diff.indexOf("@@")))].filter(Boolean),
  );
  return (
    <div className="space-y-1.5">
      <RiskFlags risks={risks} />
      <div className="divide-y overflow-hidden rounded-md border bg-sunken *:max-h-[25dvh] sm:*:max-h-[35dvh]">
        <Lines label="Request" lines={exactLines(summary)} />
        {others && <Lines label="Other arguments" lines={exactLines(others, "text-muted")} />}
        {diff && <Diff diff={diff} />}
      </div>
      {cautions.length > 0 && <p className="text-warn text-xs">{cautions.join(" ")}</p>}
    </div>
  );
}
