import { type RawBuilder, sql } from "kysely";
import { batches } from "../db/helpers";
import { type Db, flag } from "../db/schema";
import { type Dimensions, type Measures, measures, tokenMeasures } from "../db/usage-schema";
import { spans } from "../ledger/rollups";

/** In quarter hours; `end` is the first one left out. */
export interface Period {
  key?: string;
  start: number;
  end: number;
}

/** The usage to be summed. */
export interface Selection {
  /** Each is summed apart. */
  periods: Period[];
  byTool: boolean;
  conditions: RawBuilder<boolean>[];
}

export type Column = keyof Dimensions | "period";
export type Grouped = Record<Column, string>;
export type Sums = Measures & { unpricedTokens: number };

export const allTokens = tokenMeasures.map((name) => `"${name}"`).join(" + ");

const everySum = [
  ...measures.map((name) => `sum("${name}") as "${name}"`),
  `sum(case when unpriced = 1 then ${allTokens} else 0 end) as "unpricedTokens"`,
].join(", ");

/** As many rows of the first span as fit, and shorter ones at either end. */
function cover(period: Period, [span, ...shorter]: number[]): (Period & { span: number })[] {
  if (!span || period.start >= period.end) return [];
  const [start, end] = [Math.ceil(period.start / span) * span, Math.floor(period.end / span) * span];
  if (start >= end) return cover(period, shorter);
  return [
    ...cover({ ...period, end: start }, shorter),
    { ...period, span, start, end },
    ...cover({ ...period, start: end }, shorter),
  ];
}

/**
 * Each piece of each period is a range of the primary key and a select of its own, which spares sorting all rows by
 * day. So a group can come back more than once. `around` can join more to the groups.
 */
export async function sumGroups<Row>(
  db: Db,
  { periods, byTool, conditions }: Selection,
  columns: Column[],
  sums: string,
  around = (groups: RawBuilder<unknown>) => groups,
): Promise<(Grouped & Row)[]> {
  const names = [...new Set(columns)].filter((name) => name !== "period").map((name) => `"${name}"`);
  const selected = sql.raw([...names, sums].join(", "));
  const ending = sql.raw(names.length > 0 ? `group by ${names.join(", ")}` : "having count(*) > 0");
  const where = sql.join([sql`"byTool" = ${flag(byTool)}`, ...conditions], sql` and `);
  const selects = periods
    .flatMap((period) =>
      cover(period, columns.includes("sessionId") ? [spans.shortest] : Object.values(spans)),
    )
    .map(
      ({ key = "", span, start, end }) => sql`select ${key} as period, ${selected} from rollups
      where span = ${span} and quarter >= ${start} and quarter < ${end} and ${where} ${ending}`,
    );

  const pages = [];
  for (const batch of batches(selects, 16))
    pages.push((await around(sql.join(batch, sql` union all `)).execute(db)).rows);
  return pages.flat() as (Grouped & Row)[];
}

export const sumUsage = (db: Db, selection: Selection, columns: Column[]) =>
  sumGroups<Sums>(db, selection, columns, everySum);
