import { ChevronRight } from "lucide-react";
import { Pattern } from "@/components/grants/reach";
import { Facts } from "@/components/ui/badge";
import { Card, CardNote, Figures, Snippet } from "@/components/ui/page";
import { wishOf } from "@/lib/contracts/describe-request";
import { formatCount, formatDuration } from "@/lib/contracts/format";
import type { HistorySummary } from "@/lib/contracts/history";

const duration = (ms: number | null) => (ms === null ? "–" : formatDuration(ms));

export function WaitingFigures({
  requests,
  byPeople,
  byGrants,
  medianWaitMs,
  p95WaitMs,
  totalWaitMs,
}: HistorySummary) {
  return (
    <Figures
      items={[
        {
          label: "Requests",
          value: formatCount(requests),
          note: `${formatCount(byGrants)} answered by grants`,
        },
        {
          label: "Median wait",
          value: duration(medianWaitMs),
          note: `of ${formatCount(byPeople)} answered here`,
        },
        { label: "Slow wait", value: duration(p95WaitMs), note: "95% were no longer" },
        {
          label: "Total wait",
          value: duration(byPeople ? totalWaitMs : null),
          note: "that agents spent on people",
        },
      ]}
    />
  );
}

type Repeat = HistorySummary["repeated"][number];

function RepeatRow({ action, patterns, requests, allowed, rejected, flagged, rule }: Repeat) {
  const facts = [
    wishOf(action),
    `${formatCount(allowed)} allowed`,
    rejected > 0 && `${formatCount(rejected)} rejected`,
  ];
  const rules = { "*": "ask", ...Object.fromEntries(patterns.map((pattern) => [pattern, "allow"])) };
  return (
    <details className="group px-4 py-2.5">
      <summary className="flex items-start gap-2">
        <ChevronRight className="mt-[3px] size-3.5 shrink-0 text-muted transition-transform group-open:rotate-90" />
        <span className="min-w-0 flex-1">
          <Pattern text={patterns.join("\n")} />
          <Facts
            items={[
              flagged && (
                <span key="flag" className="text-bad">
                  Flagged
                </span>
              ),
              ...facts,
            ]}
          />
        </span>
        <span className="font-medium tabular-nums">{formatCount(requests)}×</span>
      </summary>
      <div className="mt-2 space-y-2 text-muted text-xs">
        {rule ? (
          <>
            <p>
              To stop being asked, add the allow rule under <code>permission</code> in{" "}
              <code>opencode.json</code>, after any that asks. Unlike a grant, a rule lets flagged requests
              and redirects through.
            </p>
            <Snippet>{`"${action}": ${JSON.stringify(rules, null, 2)}`}</Snippet>
          </>
        ) : (
          <p>No rule is suggested for this one. A grant can cover it instead.</p>
        )}
      </div>
    </details>
  );
}

export function RepeatedCard({ repeated }: Pick<HistorySummary, "repeated">) {
  return (
    <Card title="Most repeated">
      {repeated.length === 0 && (
        <CardNote>Requests that keep coming show here, as candidates for a rule.</CardNote>
      )}
      <div className="divide-y">
        {repeated.map((repeat) => (
          <RepeatRow key={`${repeat.action} ${repeat.patterns}`} {...repeat} />
        ))}
      </div>
    </Card>
  );
}
