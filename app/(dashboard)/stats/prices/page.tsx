import { Prefetched, pageContext, prefetch } from "@/app/page-context";
import { PricesPage } from "@/components/budgets/prices-page";
import { pricesQuery } from "@/lib/queries/options";
import { listPrices } from "@/lib/server/stats/prices";

export const metadata = { title: "Prices" };

export default async function Page() {
  const context = await pageContext();
  return (
    <Prefetched queries={[prefetch(pricesQuery(), () => listPrices(context, { limit: 500 }))]}>
      <PricesPage />
    </Prefetched>
  );
}
