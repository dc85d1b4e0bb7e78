"use client";

import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import Link from "next/link";
import { ServersDownNotice } from "@/components/servers/server-status";
import { Tag } from "@/components/ui/badge";
import { ConfirmButton, DialogButton } from "@/components/ui/dialog-parts";
import { Card, CardNote, ListRow, PageBody } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import type { Budget } from "@/lib/contracts/budgets";
import { daysOf } from "@/lib/contracts/days";
import { formatCost, formatMonth } from "@/lib/contracts/format";
import { hasScope } from "@/lib/contracts/roles";
import { withQuery } from "@/lib/contracts/with-query";
import { useActor } from "@/lib/queries/actor";
import { useRemoveBudget } from "@/lib/queries/mutations";
import { budgetsQuery } from "@/lib/queries/options";
import { BudgetDialog } from "./budget-dialog";

function BudgetRow({ budget, mayEdit }: { budget: Budget; mayEdit: boolean }) {
  const { id, kind, target, name, amount, spent, thresholds, month, tz } = budget;
  const remove = useRemoveBudget(id);
  const percent = Math.floor((100 * spent) / amount);
  const usage = withQuery("/stats", {
    ...daysOf("month", month),
    tz,
    [kind]: kind === "team" ? null : target || "private",
  });
  const notices = thresholds.length > 0 ? `notices at ${thresholds.join(", ")}%` : "no notices";
  return (
    <li aria-label={name} className="space-y-2.5 px-4 py-3">
      <ListRow
        name={
          <Link href={usage} prefetch={false} className="hover:text-accent">
            {name}
          </Link>
        }
        tags={kind !== "team" && <Tag>{kind}</Tag>}
        facts={[`${formatCost(spent)} of ${formatCost(amount)}`, formatMonth(month), notices]}
      >
        {mayEdit && (
          <>
            <DialogButton label="Edit" render={(close) => <BudgetDialog budget={budget} onClose={close} />} />
            <ConfirmButton
              label="Remove"
              question={`Remove the budget: ${name}?`}
              confirm="Remove budget"
              change={remove}
            >
              No more notices are sent for it.
            </ConfirmButton>
          </>
        )}
      </ListRow>
      <div className="flex items-center gap-3 text-xs tabular-nums">
        <span className="h-1.5 flex-1 overflow-hidden rounded-full bg-hover">
          <span
            className={clsx(
              "block h-full",
              percent >= 100 ? "bg-bad" : percent >= 80 ? "bg-warn-solid" : "bg-accent-solid",
            )}
            style={{ width: `${Math.min(100, percent)}%` }}
          />
        </span>
        <span className={clsx("min-w-9 text-right", percent >= 100 && "text-bad")}>{percent}%</span>
      </div>
    </li>
  );
}

export function BudgetsPage() {
  const mayEdit = hasScope(useActor(), "budgets:manage");
  return (
    <PageBody narrow>
      <ServersDownNotice consequence="spend may be higher" />
      <Card
        title="Monthly budgets"
        action={
          mayEdit && <DialogButton label="New budget" render={(close) => <BudgetDialog onClose={close} />} />
        }
      >
        <Loaded query={useQuery(budgetsQuery())}>
          {({ items }) => (
            <>
              {items.length === 0 && (
                <CardNote>No budgets yet. An admin can set one for the team, a project or a person.</CardNote>
              )}
              <ul className="divide-y">
                {items.map((budget) => (
                  <BudgetRow key={budget.id} budget={budget} mayEdit={mayEdit} />
                ))}
              </ul>
            </>
          )}
        </Loaded>
      </Card>
      <p className="text-muted text-xs">
        A budget counts recorded cost, not estimates. It sends notices and stops no agent.
      </p>
    </PageBody>
  );
}
