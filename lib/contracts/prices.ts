import { z } from "zod";

const dollars = z.number().min(0).max(100_000);

const priceSchema = z
  .object({ input: dollars, output: dollars, cacheRead: dollars, cacheWrite: dollars })
  .describe("US dollars per million tokens. Reasoning counts as output.");
export type Price = z.infer<typeof priceSchema>;

export const priceChangeSchema = z.object({
  model: z
    .string()
    .trim()
    .max(300)
    .regex(/^[^/]+\/./, "is not like provider/model"),
  price: priceSchema.nullable().describe("Null removes it"),
});
export type PriceChange = z.infer<typeof priceChangeSchema>;

export const modelPriceSchema = priceChangeSchema.extend({
  unpricedTokens: z.number(),
  estimatedCost: z.number(),
});
export type ModelPrice = z.infer<typeof modelPriceSchema>;
