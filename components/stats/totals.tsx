import { useQuery } from "@tanstack/react-query";
import { ArrowDown, ArrowUp } from "lucide-react";
import { Figures as FigureTiles } from "@/components/ui/page";
import {
  cacheHitRate,
  costLabel,
  formatCompact,
  formatCost,
  formatCount,
  formatEstimate,
  formatShare,
  meanToolTime,
  totalTokens,
} from "@/lib/contracts/format";
import type { StatsViews } from "@/lib/contracts/stats-views";
import type { Figures } from "@/lib/contracts/usage";
import { costliestQuery, statsQuery } from "@/lib/queries/options";
import { metrics } from "./metrics";
import { useCostliest } from "./use-stats";

/** Uncoloured, since more is neither good nor bad. */
function Change({
  now,
  before,
  format,
}: {
  now: number;
  before: number | undefined;
  format(value: number): string;
}) {
  if (!before) return null;
  const Arrow = now < before ? ArrowDown : ArrowUp;
  return (
    <span
      title={`${format(before)} in the period before`}
      className="inline-flex items-center gap-0.5 text-muted text-xs"
    >
      {now !== before && <Arrow className="size-3" />}
      <span className="sr-only">{now < before ? "down" : "up"} on the period before by</span>
      {formatShare(Math.abs(now - before), before)}
    </span>
  );
}

export function Totals({ totals, views: { current, previous } }: { totals: Figures; views: StatsViews }) {
  const { estimatedCost, unpricedTokens, calls, errors, toolCalls, toolErrors, tokens } = totals;
  const sessions = useCostliest(current).data?.sessions;
  const enabled = previous !== undefined;
  const earlier = useQuery({ ...statsQuery({ ...(previous ?? current), by: "server" }), enabled }).data
    ?.totals;
  const earlierSessions = useQuery({ ...costliestQuery(previous ?? current), enabled }).data?.sessions;
  const [before, sessionsBefore] = enabled ? [earlier, earlierSessions] : [];
  const changeOf = ({ of, format }: (typeof metrics)["cost"]) => (
    <Change now={of(totals)} before={before && of(before)} format={format} />
  );

  return (
    <FigureTiles
      items={[
        { label: "Cost", value: costLabel(totals), change: changeOf(metrics.cost), note: "as recorded" },
        {
          label: "Unpriced, estimated",
          value: estimatedCost > 0 ? formatEstimate(estimatedCost) : "–",
          note:
            unpricedTokens > 0
              ? `${formatCompact(unpricedTokens)} tokens have no recorded cost`
              : "every token has a recorded cost",
        },
        {
          label: "Sessions",
          value: sessions ? formatCount(sessions.count) : "–",
          change: sessions && (
            <Change now={sessions.count} before={sessionsBefore?.count} format={formatCount} />
          ),
          note: sessions
            ? `${formatCompact(sessions.tokens.mean)} tokens mean, ${formatCompact(sessions.tokens.median)} median`
            : "",
        },
        {
          label: "Mean per session",
          value: sessions ? costLabel(totals, sessions.cost.mean) : "–",
          change: sessions && (
            <Change now={sessions.cost.mean} before={sessionsBefore?.cost.mean} format={formatCost} />
          ),
          note: sessions ? `${costLabel(totals, sessions.cost.median)} median` : "",
        },
        {
          label: "Tokens",
          value: formatCompact(totalTokens(tokens)),
          change: changeOf(metrics.tokens),
          note: `${formatCompact(tokens.input)} in, ${formatCompact(tokens.output)} out, ${formatCompact(tokens.reasoning)} reasoning`,
        },
        {
          label: "Cache hit rate",
          value: cacheHitRate(tokens),
          note: `${formatCompact(tokens.cacheRead)} read, ${formatCompact(tokens.cacheWrite)} written`,
        },
        current.tool
          ? { label: "Model calls", value: "–", note: "not counted by tool" }
          : {
              label: "Model calls",
              value: formatCount(calls),
              change: changeOf(metrics.calls),
              note: `${formatCount(errors)} failed`,
            },
        {
          label: "Tool calls",
          value: formatCount(toolCalls),
          change: changeOf(metrics.toolCalls),
          note:
            toolCalls > 0
              ? `${formatShare(toolErrors, toolCalls)} failed, ${meanToolTime(totals)} mean`
              : "none",
        },
      ]}
    />
  );
}
