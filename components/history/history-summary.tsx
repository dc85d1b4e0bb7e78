import { Pattern } from "@/components/grants/reach";
import { RuleLink } from "@/components/inbox/request-rules";
import { Facts } from "@/components/ui/badge";
import { Card, CardNote, Figures } from "@/components/ui/page";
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
        { label: "95th percentile", value: duration(p95WaitMs), note: "1 in 20 waited longer" },
        {
          label: "Total wait",
          value: duration(byPeople ? totalWaitMs : null),
          note: "for a person's answer",
        },
      ]}
    />
  );
}

type Repeat = HistorySummary["repeated"][number];

function RepeatRow({ action, patterns, requests, allowed, rejected, flagged, rule, requestId }: Repeat) {
  const facts = [
    flagged && (
      <span key="flag" className="text-bad">
        Flagged
      </span>
    ),
    wishOf(action),
    `${formatCount(allowed)} allowed`,
    rejected > 0 && `${formatCount(rejected)} rejected`,
    rule && <RuleLink key="rule" requestId={requestId} />,
  ];
  return (
    <div className="flex items-start gap-2 px-4 py-2.5">
      <span className="min-w-0 flex-1">
        <Pattern text={patterns.join("\n")} />
        <Facts items={facts} />
      </span>
      <span className="font-medium tabular-nums">{formatCount(requests)}×</span>
    </div>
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
