import { outcomeOf } from "@/lib/contracts/describe-request";
import type { HistoryEntry, HistoryExport } from "@/lib/contracts/history";
import { type Columns, exportPages } from "../http/export-pages";
import type { Context } from "../runtime";
import { listHistory } from "./read-history";

const columns: Columns<HistoryEntry> = {
  asked: ({ askedAt }) => new Date(askedAt).toISOString(),
  ended: ({ endedAt }) => new Date(endedAt ?? 0).toISOString(),
  "waited seconds": ({ waitedMs }) => (waitedMs ?? 0) / 1000,
  status: ({ status }) => status,
  outcome: outcomeOf,
  person: ({ decidedBy }) => decidedBy,
  reason: ({ reason }) => reason,
  action: ({ action }) => action,
  request: ({ summary }) => summary,
  risks: ({ risks = [] }) => risks.join(" "),
  session: ({ sessionPath }) => sessionPath.map(({ title }) => title).join(" › "),
  agent: ({ agent }) => agent,
  project: ({ projectName }) => projectName,
  directory: ({ directory }) => directory,
  server: ({ serverName }) => serverName,
};

export const exportHistory = (context: Context, { format, ...filter }: HistoryExport) =>
  exportPages(format, columns, (page) => listHistory(context, { ...filter, ...page }));
