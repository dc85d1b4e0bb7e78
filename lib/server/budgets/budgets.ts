import type { Budget, BudgetTerms, NewBudget } from "@/lib/contracts/budgets";
import { AppError } from "@/lib/contracts/errors";
import { formatCost } from "@/lib/contracts/format";
import type { Page, PageQuery } from "@/lib/contracts/paging";
import { requireScope } from "../access/require-scope";
import { notFound } from "../access/server-access";
import { findUser } from "../accounts/users";
import { recordAudit } from "../audit/record-audit";
import { slicePage, write } from "../db/helpers";
import type { Db } from "../db/schema";
import type { BudgetRow } from "../db/usage-schema";
import { newId } from "../ids";
import { toDollars, toUnits } from "../money";
import { readProjectNames } from "../projects/list-projects";
import type { Context } from "../runtime";
import { measureBudgets, publicNameOf } from "./measure-budgets";

/** An admin also gets those of projects that they do not see, without name or id, so that none is beyond removing. */
async function readBudgets(context: Context): Promise<Budget[]> {
  const names = await readProjectNames(context);
  const budgets: Budget[] = [];
  for (const budget of await measureBudgets(context.db)) {
    const { id, kind, target, tz, month } = budget;
    const isHidden = kind === "project" && !names.has(target);
    if (isHidden && context.actor.role !== "admin") continue;
    budgets.push({
      id,
      kind,
      target: isHidden ? "" : target,
      name: (kind === "project" && names.get(target)) || (await publicNameOf(context.db, budget)),
      amount: toDollars(budget.amount),
      thresholds: JSON.parse(budget.thresholds),
      tz,
      month,
      spent: toDollars(budget.spent),
    });
  }
  return budgets;
}

export const listBudgets = async (context: Context, page: PageQuery): Promise<Page<Budget>> =>
  slicePage(await readBudgets(context), page);

async function requireBudget(context: Context, id: string): Promise<Budget> {
  const budget = (await readBudgets(context)).find((each) => each.id === id);
  if (!budget) throw notFound("budget");
  return budget;
}

const toStored = ({ amount, thresholds, tz }: BudgetTerms) => ({
  amount: toUnits(amount),
  thresholds: JSON.stringify([...new Set(thresholds)].sort((a, b) => a - b)),
  tz,
  changedAt: Date.now(),
});

/** `change` returns the row concerned. */
async function changeBudget(
  context: Context,
  action: "budget.set" | "budget.remove",
  change: (trx: Db) => Promise<BudgetRow | undefined>,
): Promise<void> {
  requireScope(context.actor, "budgets:manage");
  await write(context, async (trx) => {
    const row = await change(trx);
    if (!row) throw notFound("budget");
    const detail = { for: await publicNameOf(trx, row), amount: formatCost(toDollars(row.amount)) };
    await recordAudit(trx, context.actor, { action, detail });
  });
  context.bus.publish({ type: "usage" });
}

async function requireTarget(context: Context, { kind, target }: NewBudget): Promise<void> {
  if (kind === "team" && target) throw new AppError("invalid", "The team's budget takes no target.");
  if (kind === "person" && !(await findUser(context.db, { id: target }))) throw notFound("person");
  if (kind === "project" && !(await readProjectNames(context)).has(target)) throw notFound("project");
}

export async function addBudget(context: Context, budget: NewBudget): Promise<Budget> {
  await requireTarget(context, budget);
  const { kind, target } = budget;
  const row = {
    id: newId(),
    kind,
    target,
    ...toStored(budget),
    noticedMonth: "",
    noticedPercent: 0,
    createdAt: Date.now(),
  };
  await changeBudget(context, "budget.set", async (trx) => {
    const added = await trx
      .insertInto("budgets")
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .returningAll()
      .executeTakeFirst();
    if (!added) throw new AppError("conflict", `This ${kind} has a budget already; change that one.`);
    return added;
  });
  return requireBudget(context, row.id);
}

export async function editBudget(context: Context, id: string, terms: BudgetTerms): Promise<Budget> {
  await changeBudget(context, "budget.set", async (trx) => {
    const budget = (await measureBudgets(trx)).find((each) => each.id === id);
    if (!budget) return undefined;
    const stored = toStored(terms);
    // After a raise, the thresholds that lie ahead again are told again.
    const reached =
      budget.month === budget.noticedMonth ? Math.floor((100 * budget.spent) / stored.amount) : Infinity;
    const change = { ...stored, noticedPercent: Math.min(budget.noticedPercent, reached) };
    return trx.updateTable("budgets").set(change).where("id", "=", id).returningAll().executeTakeFirst();
  });
  return requireBudget(context, id);
}

export const removeBudget = (context: Context, id: string) =>
  changeBudget(context, "budget.remove", (trx) =>
    trx.deleteFrom("budgets").where("id", "=", id).returningAll().executeTakeFirst(),
  );
