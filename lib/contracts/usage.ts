import { z } from "zod";
import { isTimeZone } from "./days";
import { facets, groupings } from "./groupings";
import { pageOf, pageQuery } from "./paging";

export const tokensSchema = z.object({
  input: z.number(),
  output: z.number(),
  reasoning: z.number(),
  cacheRead: z.number(),
  cacheWrite: z.number(),
});
export type Tokens = z.infer<typeof tokensSchema>;

const perSession = z.object({ mean: z.number(), median: z.number() });

const sessionFiguresSchema = z
  .object({ count: z.number(), cost: perSession, tokens: perSession })
  .describe("The root sessions with usage in it, each together with its subagents");
export type SessionFigures = z.infer<typeof sessionFiguresSchema>;

const figuresSchema = z.object({
  cost: z.number().describe("Recorded cost in US dollars"),
  unpricedTokens: z.number().describe("How many of the tokens have no recorded cost"),
  estimatedCost: z
    .number()
    .describe("Of those tokens, at the prices that an admin set. It is not part of `cost`."),
  calls: z.number(),
  errors: z.number().describe("Model calls that failed"),
  toolCalls: z.number(),
  toolErrors: z.number(),
  toolMs: z.number().describe("The tool calls' time in all, with any wait for approval"),
  tokens: tokensSchema,
  sessions: sessionFiguresSchema.optional(),
});
export type Figures = z.infer<typeof figuresSchema>;

export const timeZoneSchema = z.string().max(100).refine(isTimeZone, "is not a time zone like Europe/Paris");
const date = z.iso.date("is not a date like 2027-01-31").optional();

/** The fields of a query for some days of a zone, both ends included. */
export const dayRange = { from: date, to: date, tz: timeZoneSchema.default("UTC") };

const key = z.string().max(300).optional().describe("The `key` of a row of that grouping");
const format = z.enum(["csv", "json"]).default("csv");

const usageFilterSchema = z
  .object({
    ...dayRange,
    model: key,
    provider: key,
    project: key,
    server: key,
    person: key,
    agent: key,
    tool: key,
  })
  .refine(({ from, to }) => !from || !to || from <= to, { path: ["from"], message: "is later than to" });
export type UsageFilter = z.output<typeof usageFilterSchema>;

const groupedSchema = usageFilterSchema.safeExtend({
  by: z.enum(groupings).default("day"),
  split: z.enum(facets).optional().describe("Divides each row further"),
  sessions: z.stringbool().optional().describe("Adds the figures per session, which take longer"),
});

export const statsQuerySchema = groupedSchema.safeExtend({
  also: z
    .string()
    .transform((names) => [...new Set(names.split(","))])
    .pipe(z.array(z.enum(groupings)))
    .optional()
    .describe("More groupings of the same usage, set apart by commas"),
});
export type StatsQuery = z.output<typeof statsQuerySchema>;

export const statsExportSchema = groupedSchema.safeExtend({ format });
export type StatsExport = z.output<typeof statsExportSchema>;

const groupSchema = z.object({ key: z.string(), label: z.string() });
export type Group = z.infer<typeof groupSchema>;

const rowsSchema = z.array(figuresSchema.extend({ ...groupSchema.shape, split: groupSchema.optional() }));

export const statsSchema = z.object({
  totals: figuresSchema,
  rows: rowsSchema,
  also: z.partialRecord(z.enum(groupings), rowsSchema).optional(),
  incomplete: z.array(z.string()).describe("Why the totals may be too low; empty when they are complete"),
});
export type Stats = z.infer<typeof statsSchema>;
export type StatsRow = Stats["rows"][number];

export const costliestQuerySchema = usageFilterSchema.safeExtend(pageQuery(10).shape);
export type CostliestQuery = z.output<typeof costliestQuerySchema>;

export const costliestExportSchema = usageFilterSchema.safeExtend({ format });
export type CostliestExport = z.output<typeof costliestExportSchema>;

const costlySessionSchema = z.object({
  session: z
    .object({ id: z.string(), title: z.string(), projectName: z.string() })
    .nullable()
    .describe("Null if you do not see its server"),
  cost: z.number(),
  tokens: z.number(),
  calls: z.number(),
  toolCalls: z.number(),
});
export type CostlySession = z.infer<typeof costlySessionSchema>;

export const costliestSchema = pageOf(costlySessionSchema).extend({ sessions: sessionFiguresSchema });
export type Costliest = z.infer<typeof costliestSchema>;
