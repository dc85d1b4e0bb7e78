import { intervalOf, todayIn } from "@/lib/contracts/days";
import { formatCost } from "@/lib/contracts/format";
import type { Notice } from "@/lib/contracts/notices";
import type { Db } from "../db/schema";
import { onEvents } from "../live/on-events";
import { toDollars } from "../money";
import { queueNotice } from "../notices/queue-notice";
import type { Runtime } from "../runtime";
import { type MeasuredBudget, measureBudgets, publicNameOf } from "./measure-budgets";

const checkEveryMs = 2000;

/** Marks the threshold as told, unless the budget has changed or another process got there first. */
async function mark(trx: Db, budget: MeasuredBudget, percent: number): Promise<Notice | undefined> {
  const { id, kind, target, month } = budget;
  const marked = await trx
    .updateTable("budgets")
    .set({ noticedMonth: month, noticedPercent: percent })
    .where((eb) => eb.and({ id, amount: budget.amount }))
    .where((eb) =>
      eb("noticedMonth", "<", month).or(eb("noticedMonth", "=", month).and("noticedPercent", "<", percent)),
    )
    .returning("id")
    .executeTakeFirst();
  if (!marked) return undefined;
  const [amount, spent] = [toDollars(budget.amount), toDollars(budget.spent)];
  return {
    topic: "budget.reached",
    at: Date.now(),
    title: `${await publicNameOf(trx, budget)}: ${percent}% of the monthly budget`,
    body: `${formatCost(spent)} of ${formatCost(amount)} in ${month}`,
    path: "/stats/budgets",
    budget: { id, month, percent, amount, spent, personId: kind === "person" ? target : undefined },
  };
}

export async function checkBudgets(runtime: Runtime): Promise<void> {
  // Last month's usage can arrive late, as from a laptop that was closed. It counts against terms that held then.
  const late = (await measureBudgets(runtime.db, "last month")).filter(
    ({ tz, changedAt, month, noticedMonth }) =>
      noticedMonth <= month && intervalOf("month", todayIn(tz, changedAt)) <= month,
  );
  for (const budget of [...late, ...(await measureBudgets(runtime.db))]) {
    const told = budget.noticedMonth < budget.month ? 0 : budget.noticedPercent;
    for (const percent of JSON.parse(budget.thresholds) as number[])
      if (percent > told && 100 * budget.spent >= percent * budget.amount)
        await queueNotice(runtime, (trx) => mark(trx, budget, percent));
  }
}

/** Checks whenever usage changes, and at the start for what a crash left untold. Returns `stop`. */
export const watchBudgets = (runtime: Runtime) =>
  onEvents(runtime, { topics: ["usage"], atMostEveryMs: checkEveryMs, run: checkBudgets });
