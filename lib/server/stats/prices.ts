import type { Page, PageQuery } from "@/lib/contracts/paging";
import type { ModelPrice, Price, PriceChange } from "@/lib/contracts/prices";
import { requireScope } from "../access/require-scope";
import { recordAudit } from "../audit/record-audit";
import { slicePage, write } from "../db/helpers";
import { toDollars, toUnits } from "../money";
import type { Context } from "../runtime";
import { readStats } from "./read-stats";

const convert = (price: Price, to: (amount: number) => number): Price => ({
  input: to(price.input),
  output: to(price.output),
  cacheRead: to(price.cacheRead),
  cacheWrite: to(price.cacheWrite),
});

export async function listPrices(context: Context, page: PageQuery): Promise<Page<ModelPrice>> {
  const prices = await context.db.selectFrom("prices").selectAll().execute();
  const { rows } = await readStats(context, { by: "model", tz: "UTC" });
  const unpriced = rows.filter(({ key, unpricedTokens }) => unpricedTokens > 0 && key.includes("/"));
  const models = new Set([...unpriced.map(({ key }) => key), ...prices.map(({ model }) => model)]);
  const items = [...models].sort().map((model) => {
    const price = prices.find((each) => each.model === model);
    const { unpricedTokens = 0, estimatedCost = 0 } = unpriced.find(({ key }) => key === model) ?? {};
    return { model, price: price ? convert(price, toDollars) : null, unpricedTokens, estimatedCost };
  });
  return slicePage(items, page);
}

export async function setPrice(context: Context, { model, price }: PriceChange): Promise<void> {
  requireScope(context.actor, "prices:manage");
  await write(context, async (trx) => {
    await trx.deleteFrom("prices").where("model", "=", model).execute();
    if (price)
      await trx
        .insertInto("prices")
        .values({ model, ...convert(price, toUnits) })
        .execute();
    const amounts = Object.entries(price ?? {}).map(([kind, dollars]) => [kind, `$${dollars}`]);
    await recordAudit(trx, context.actor, {
      action: price ? "price.set" : "price.remove",
      detail: { model, ...Object.fromEntries(amounts) },
    });
  });
  context.bus.publish({ type: "usage" });
}
