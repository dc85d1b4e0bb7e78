import { addDays, daysOf, intervalOf, todayIn } from "@/lib/contracts/days";
import { sharingOf } from "../access/server-access";
import { findUser } from "../accounts/users";
import type { Db } from "../db/schema";
import type { BudgetRow } from "../db/usage-schema";
import { personOf } from "../ledger/payers";
import { quartersOf } from "../stats/calendar";
import { sumUsage } from "../stats/sum-usage";

export type MeasuredBudget = BudgetRow & { month: string; spent: number };

/** Every budget with what was recorded against it in one of its months, oldest first. */
export async function measureBudgets(
  db: Db,
  which: "this month" | "last month" = "this month",
): Promise<MeasuredBudget[]> {
  const budgets = await db.selectFrom("budgets").selectAll().orderBy("createdAt").orderBy("id").execute();
  const servers = await db.selectFrom("servers").select(["id", "kind", "ownerId"]).execute();
  const measured = new Map<string, MeasuredBudget>();

  for (const tz of new Set(budgets.map((budget) => budget.tz))) {
    const current = intervalOf("month", todayIn(tz));
    const month = which === "this month" ? current : intervalOf("month", addDays(`${current}-01`, -1));
    const selection = {
      periods: [quartersOf({ ...daysOf("month", month), tz })],
      byTool: false,
      conditions: [],
    };
    const usage = await sumUsage(db, selection, ["projectId", "payer"]);
    for (const budget of budgets.filter((each) => each.tz === tz)) {
      const own = usage.filter(
        ({ projectId, payer }) =>
          ({ team: "", project: projectId, person: personOf(payer, servers) })[budget.kind] === budget.target,
      );
      measured.set(budget.id, { ...budget, month, spent: own.reduce((sum, { cost }) => sum + cost, 0) });
    }
  }
  return budgets.map(({ id }) => measured.get(id) as MeasuredBudget);
}

/** What a notice or the audit log may call it: those name no project that only some people see. */
export async function publicNameOf(
  db: Db,
  { kind, target }: Pick<BudgetRow, "kind" | "target">,
): Promise<string> {
  if (kind === "team") return "The team";
  if (kind === "person") return (await findUser(db, { id: target }))?.name ?? "A person";
  const checkouts = await db
    .selectFrom("checkouts")
    .innerJoin("servers", "servers.id", "checkouts.serverId")
    .select(["checkouts.name", "sharing"])
    .where("projectId", "=", target)
    .orderBy((eb) => eb.fn("length", ["checkouts.name"]))
    .execute();
  return (
    checkouts.find((checkout) => sharingOf(checkout).everyone !== "nothing")?.name ?? "A private project"
  );
}
