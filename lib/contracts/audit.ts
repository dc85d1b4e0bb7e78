import { z } from "zod";
import { auditActionNames } from "./audit-actions";
import { pageQuery } from "./paging";
import { dayRange } from "./usage";

const auditFilterSchema = z.object({
  action: z.enum(auditActionNames).optional(),
  person: z.string().max(100).optional(),
  server: z.string().max(100).optional(),
  ...dayRange,
});

export const auditQuerySchema = auditFilterSchema.extend(pageQuery(50).shape);
export type AuditQuery = z.output<typeof auditQuerySchema>;

export const auditExportSchema = auditFilterSchema.extend({ format: z.enum(["csv", "json"]).default("csv") });
export type AuditExport = z.output<typeof auditExportSchema>;

export const auditEntrySchema = z.object({
  id: z.string(),
  at: z.number(),
  actorId: z.string(),
  actorName: z.string(),
  actorEmail: z.string().nullable().describe("People choose their names, so this is what tells them apart"),
  action: z.enum(auditActionNames),
  server: z.string().nullable(),
  detail: z.record(z.string(), z.string()),
});
export type AuditEntry = z.infer<typeof auditEntrySchema>;
