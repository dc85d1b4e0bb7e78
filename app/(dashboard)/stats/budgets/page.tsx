import { Prefetched, pageContext, prefetch } from "@/app/page-context";
import { BudgetsPage } from "@/components/budgets/budgets-page";
import { budgetsQuery } from "@/lib/queries/options";
import { listBudgets } from "@/lib/server/budgets/budgets";

export const metadata = { title: "Budgets" };

export default async function Page() {
  const context = await pageContext();
  return (
    <Prefetched queries={[prefetch(budgetsQuery(), () => listBudgets(context, { limit: 500 }))]}>
      <BudgetsPage />
    </Prefetched>
  );
}
