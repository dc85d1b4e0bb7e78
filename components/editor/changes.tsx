import { createPatch } from "diff";
import { useMemo } from "react";
import { Code } from "@/components/code/code";
import { Diff } from "@/components/code/diff";

const frame = "overflow-hidden rounded-md border";

export function WholeText({ text, label }: { text: string; label: string }) {
  return (
    <div className={frame}>
      <Code code={text} label={label} firstLine={1} />
    </div>
  );
}

/** Undefined where the texts have too little in common to compare in good time. */
export const patchBetween = (before: string, after: string) =>
  createPatch("file", before, after, "", "", { context: 3, timeout: 1000 });

export function Changes({ before, after }: { before: string; after: string }) {
  const patch = useMemo(() => patchBetween(before, after), [before, after]);
  if (before === after)
    return <p className="rounded-md border px-3 py-2 text-muted">The two are the same.</p>;
  return patch ? (
    <div className={frame}>
      <Diff diff={patch} />
    </div>
  ) : (
    <WholeText text={after} label="New text" />
  );
}
