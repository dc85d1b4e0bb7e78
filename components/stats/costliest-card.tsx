import Link from "next/link";
import { Card, CardNote, ExportLinks } from "@/components/ui/page";
import { Pager, usePager } from "@/components/ui/pager";
import { Loaded } from "@/components/ui/states";
import { costLabel, formatCompact } from "@/lib/contracts/format";
import type { CostlySession } from "@/lib/contracts/usage";
import { withQuery } from "@/lib/contracts/with-query";
import { type StatsView, useCostliest } from "./use-stats";

const rowClasses = "flex h-7 items-center gap-3 rounded px-2";

function SessionRow({ session, cost, tokens }: CostlySession) {
  const figures = (
    <>
      <span className="w-12 shrink-0 text-right text-muted text-xs tabular-nums" title="Tokens">
        {formatCompact(tokens)}
      </span>
      <span className="min-w-14 text-right tabular-nums">{costLabel({ cost, unpricedTokens: tokens })}</span>
    </>
  );
  if (!session)
    return (
      <div className={rowClasses}>
        <span className="mr-auto text-muted">A private session</span>
        {figures}
      </div>
    );
  return (
    <Link
      href={`/sessions/${session.id}`}
      prefetch={false}
      data-list-item
      className={`${rowClasses} hover:bg-sunken`}
    >
      <span className="mr-auto truncate">{session.title}</span>
      <span className="max-w-24 shrink-0 truncate text-muted text-xs max-sm:hidden">
        {session.projectName}
      </span>
      {figures}
    </Link>
  );
}

export function CostliestCard({ filters: { cursor }, views: { current }, change }: StatsView) {
  const query = useCostliest(current, cursor);
  const pager = usePager(cursor, (next) => change({ cursor: next }));
  return (
    <Card
      title="Costliest sessions"
      action={
        <ExportLinks urlOf={(format) => withQuery("/api/stats/sessions/export", { ...current, format })} />
      }
    >
      <Loaded query={query}>
        {({ items, nextCursor }) => (
          <>
            {items.length === 0 && <CardNote>Nothing in this period.</CardNote>}
            <ol className="space-y-1 p-3">
              {items.map((item, place) => (
                <li key={item.session?.id ?? place}>
                  <SessionRow {...item} />
                </li>
              ))}
            </ol>
            <Pager {...pager} next={nextCursor} busy={query.isPlaceholderData} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
