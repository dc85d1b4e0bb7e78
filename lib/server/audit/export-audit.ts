import { stringify } from "csv-stringify/sync";
import type { AuditEntry, AuditExport } from "@/lib/contracts/audit";
import type { Context } from "../runtime";
import { listAudit } from "./read-audit";

interface Format {
  start: string;
  page(entries: AuditEntry[], isFirst: boolean): string;
  end: string;
}

function toCells({ at, actorName, actorEmail, action, server, detail }: AuditEntry) {
  return [new Date(at).toISOString(), actorName, actorEmail, action, server, JSON.stringify(detail)];
}

const formats: Record<AuditExport["format"], Format> = {
  csv: {
    // Without the byte order mark, Excel misreads anything but ASCII.
    start: stringify([["time", "person", "email", "action", "server", "detail"]], { bom: true }),
    // A name that begins with = would otherwise run as a formula. Quotes keep a ; from starting a new cell.
    page: (entries) => stringify(entries.map(toCells), { escape_formulas: true, quoted_string: true }),
    end: "",
  },
  json: {
    start: "[",
    page: (entries, isFirst) => (isFirst ? "" : ",") + JSON.stringify(entries).slice(1, -1),
    end: "]\n",
  },
};

/** The whole filtered log, a page at a time, exactly as the actor would see it in the app. */
export async function* exportAudit(
  context: Context,
  { format, ...filter }: AuditExport,
): AsyncGenerator<string> {
  const { start, page, end } = formats[format];
  let cursor: string | undefined;
  do {
    const { items, nextCursor } = await listAudit(context, { ...filter, cursor, limit: 500 });
    yield (cursor ? "" : start) + page(items, !cursor);
    cursor = nextCursor ?? undefined;
  } while (cursor);
  yield end;
}
