import { Wand2 } from "lucide-react";
import { useMemo } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { findFix } from "@/lib/contracts/definitions/fixes";
import { plural } from "@/lib/contracts/format";
import type { Document } from "./use-document";

const problemsShown = 4;

export function ProblemList({ document }: { document: Document }) {
  const { located, text, type, problems, isReadOnly, setText } = document;
  const shown = useMemo(
    () =>
      problems
        .toSorted((a, b) => a.severity.localeCompare(b.severity))
        .slice(0, problemsShown)
        .map((problem) => ({
          ...problem,
          fix: isReadOnly ? undefined : findFix(located, text, type.dialect, problem),
        })),
    [problems, located, text, type.dialect, isReadOnly],
  );
  if (problems.length === 0) return null;
  return (
    <section
      aria-label="Problems"
      className="max-h-[35%] shrink-0 space-y-1.5 overflow-y-auto border-t px-4 py-2 sm:px-6"
    >
      {shown.map(({ line, message, severity, fix }) => (
        <Notice
          key={line + message}
          tone={severity === "error" ? "bad" : "warn"}
          action={
            fix && (
              <Button onClick={() => setText(fix.text)}>
                <Wand2 />
                {fix.label}
              </Button>
            )
          }
        >
          <span className="font-medium">Line {line}:</span> {message}
        </Notice>
      ))}
      {problems.length > shown.length && (
        <p className="text-muted text-xs">And {plural(problems.length - shown.length, "other problem")}.</p>
      )}
    </section>
  );
}
