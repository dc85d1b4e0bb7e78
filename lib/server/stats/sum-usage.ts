import { type RawBuilder, sql } from "kysely";
import { type Db, flag } from "../db/schema";
import { type Dimensions, type Measures, measures, tokenMeasures } from "../db/usage-schema";
import { longSpan } from "../ledger/rollups";

export type Column = keyof Dimensions | "quarter";

/** The usage to be summed. */
export interface Selection {
  /** In quarter hours; `end` is the first one left out. */
  start: number;
  end: number;
  byTool: boolean;
  conditions: RawBuilder<boolean>[];
}

export type Sums = Measures & { unpricedTokens: number };
export type Grouped = Record<Column, string | number>;

export const allTokens = sql.raw(tokenMeasures.map((name) => `"${name}"`).join(" + "));

const sums = sql.raw(measures.map((name) => `sum("${name}") as "${name}"`).join(", "));

/** As many long rows as fit, and quarter hours at either end. */
function cover({ start, end }: Selection, needsQuarters: boolean) {
  const [first, last] = [Math.ceil(start / longSpan) * longSpan, Math.floor(end / longSpan) * longSpan];
  if (needsQuarters || first >= last) return [{ span: 1, start, end }];
  const pieces = [
    { span: 1, start, end: first },
    { span: longSpan, start: first, end: last },
    { span: 1, start: last, end },
  ];
  return pieces.filter((piece) => piece.start < piece.end);
}

/** One query for each piece of the range, so a group can come back more than once. */
export function selectGroups(selection: Selection, columns: Column[], sumsToTake: RawBuilder<unknown>) {
  const groups = sql.join([...new Set(columns)].map(sql.ref));
  return cover(selection, columns.includes("quarter") || columns.includes("sessionId")).map(
    ({ span, start, end }) => {
      const inRange = sql`"byTool" = ${flag(selection.byTool)} and span = ${span} and quarter >= ${start} and quarter < ${end}`;
      const where = sql.join([inRange, ...selection.conditions], sql` and `);
      return sql`select ${groups}, ${sumsToTake} from rollups where ${where} group by ${groups}`;
    },
  );
}

export async function sumUsage(db: Db, selection: Selection, columns: Column[]): Promise<(Grouped & Sums)[]> {
  const unpriced = sql`sum(case when unpriced = 1 then ${allTokens} else 0 end) as "unpricedTokens"`;
  const pieces = selectGroups(selection, columns, sql`${sums}, ${unpriced}`);
  return (await sql<Grouped & Sums>`${sql.join(pieces, sql` union all `)}`.execute(db)).rows;
}
