import { z } from "zod";

export const tokensSchema = z.object({
  input: z.number(),
  output: z.number(),
  reasoning: z.number(),
  cacheRead: z.number(),
  cacheWrite: z.number(),
});
export type Tokens = z.infer<typeof tokensSchema>;

const figuresSchema = z.object({
  cost: z.number().describe("Recorded cost in US dollars"),
  calls: z.number(),
  toolCalls: z.number(),
  tokens: tokensSchema,
});
export type Figures = z.infer<typeof figuresSchema>;

function isTimeZone(name: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone: name });
    return true;
  } catch {
    return false;
  }
}

export const timeZoneSchema = z.string().max(100).refine(isTimeZone, "is not a time zone like Europe/Paris");
export const dateSchema = z.iso.date("is not a date like 2027-01-31");

export const statsQuerySchema = z
  .object({
    by: z.enum(["day", "tool", "model", "project"]).default("day"),
    from: dateSchema.optional(),
    to: dateSchema.optional(),
    tz: timeZoneSchema.default("UTC"),
  })
  .refine(({ from, to }) => !from || !to || from <= to, { path: ["from"], message: "is later than to" });
export type StatsQuery = z.output<typeof statsQuerySchema>;

export const statsSchema = z.object({
  totals: figuresSchema,
  rows: z.array(figuresSchema.extend({ key: z.string(), label: z.string() })),
  incomplete: z.array(z.string()).describe("Why the totals may be too low; empty when they are complete"),
});
export type Stats = z.infer<typeof statsSchema>;
export type StatsRow = Stats["rows"][number];
