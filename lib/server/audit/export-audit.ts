import type { AuditEntry, AuditExport } from "@/lib/contracts/audit";
import { type Columns, exportPages } from "../http/export-pages";
import type { Context } from "../runtime";
import { listAudit } from "./read-audit";

const columns: Columns<AuditEntry> = {
  time: ({ at }) => new Date(at).toISOString(),
  person: ({ actorName }) => actorName,
  email: ({ actorEmail }) => actorEmail,
  action: ({ action }) => action,
  server: ({ server }) => server,
  detail: ({ detail }) => JSON.stringify(detail),
};

export const exportAudit = (context: Context, { format, ...filter }: AuditExport) =>
  exportPages(format, columns, (page) => listAudit(context, { ...filter, ...page }));
