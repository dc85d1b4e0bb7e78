import { z } from "zod";
import { pageQuery } from "./paging";
import { endedStatuses } from "./request-endings";
import { requestFilterSchema, requestSchema } from "./requests";
import { dayRange } from "./usage";

export const historyFilterSchema = requestFilterSchema.extend({
  outcome: z.enum(endedStatuses).optional(),
  person: z.string().max(100).optional().describe("Who decided"),
  ...dayRange,
});
export type HistoryFilter = z.output<typeof historyFilterSchema>;

export const historyQuerySchema = historyFilterSchema.extend(pageQuery(50).shape);
export type HistoryQuery = z.output<typeof historyQuerySchema>;

export const historyExportSchema = historyFilterSchema.extend({
  format: z.enum(["csv", "json"]).default("csv"),
});
export type HistoryExport = z.output<typeof historyExportSchema>;

export const historyEntrySchema = requestSchema.omit({ diff: true, input: true, said: true });
export type HistoryEntry = z.infer<typeof historyEntrySchema>;

export const historySummarySchema = z.object({
  requests: z.number(),
  byPeople: z.number().describe("Answered by a person in Wheelhouse. The waiting times are of these."),
  byGrants: z.number(),
  medianWaitMs: z.number().nullable(),
  p95WaitMs: z.number().nullable(),
  totalWaitMs: z.number(),
  people: z.array(z.object({ id: z.string(), name: z.string() })).describe("Who decided any of them"),
  repeated: z
    .array(
      z.object({
        action: z.string(),
        patterns: z.array(z.string()),
        requests: z.number(),
        allowed: z.number(),
        rejected: z.number(),
        flagged: z.boolean(),
        requestId: z.string().describe("One of them"),
        rule: z.boolean().describe("The patterns can go into an allow rule as they are"),
      }),
    )
    .describe("The most repeated requests, as candidates for a rule"),
});
export type HistorySummary = z.infer<typeof historySummarySchema>;
