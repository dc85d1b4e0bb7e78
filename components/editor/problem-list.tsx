import { Wand2 } from "lucide-react";
import { useMemo } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { findFix } from "@/lib/contracts/definitions/fixes";
import { findLayout } from "@/lib/contracts/definitions/frontmatter";
import type { Finding } from "@/lib/contracts/definitions/problems";
import { plural } from "@/lib/contracts/format";
import type { Document } from "./use-document";

const problemsShown = 4;

export function ProblemList({ document }: { document: Document }) {
  const { located, text, type, problems, isReadOnly, setText } = document;
  const shown = problems.toSorted((a, b) => a.severity.localeCompare(b.severity)).slice(0, problemsShown);
  const fixFor = (problem: Finding) =>
    isReadOnly || located.kind === "config" ? undefined : findFix(located, text, type.dialect, problem);
  // Finding a fix takes many trials, so typing in the body does not repeat it.
  // biome-ignore lint/correctness/useExhaustiveDependencies: a click works its fix out afresh
  const labels = useMemo(
    () => shown.map((problem) => fixFor(problem)?.label),
    [text.slice(0, findLayout(text)?.end ?? 2000), isReadOnly],
  );
  if (problems.length === 0) return null;
  return (
    <section
      aria-label="Problems"
      className="max-h-[35%] shrink-0 space-y-1.5 overflow-y-auto border-t px-4 py-2 sm:px-6"
    >
      {shown.map((problem, index) => (
        <Notice
          key={problem.line + problem.message}
          tone={problem.severity === "error" ? "bad" : "warn"}
          action={
            labels[index] && (
              <Button onClick={() => setText(fixFor(problem)?.text ?? text)}>
                <Wand2 />
                {labels[index]}
              </Button>
            )
          }
        >
          <span className="font-medium">Line {problem.line}:</span> {problem.message}
        </Notice>
      ))}
      {problems.length > shown.length && (
        <p className="text-muted text-xs">And {plural(problems.length - shown.length, "other problem")}.</p>
      )}
    </section>
  );
}
