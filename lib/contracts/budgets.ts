import { z } from "zod";
import { timeZoneSchema } from "./usage";

const kind = z.enum(["team", "project", "person"]);
export type BudgetKind = z.infer<typeof kind>;

export const budgetTermsSchema = z.object({
  amount: z.number().min(0.01).max(1_000_000).describe("US dollars of recorded cost a month"),
  thresholds: z
    .array(z.number().int().min(1).max(1000))
    .max(10)
    .default([50, 80, 100])
    .describe("The percentages at which people are told"),
  tz: timeZoneSchema.default("UTC").describe("Where its months begin"),
});
export type BudgetTerms = z.output<typeof budgetTermsSchema>;

export const newBudgetSchema = budgetTermsSchema.extend({
  kind,
  target: z.string().max(100).default("").describe("The project's or the person's id"),
});
export type NewBudget = z.output<typeof newBudgetSchema>;

export const budgetSchema = newBudgetSchema.extend({
  id: z.string(),
  name: z.string(),
  month: z.string().describe("The current one, like 2027-01"),
  spent: z.number(),
});
export type Budget = z.infer<typeof budgetSchema>;
