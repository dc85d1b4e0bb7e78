import { stringify } from "csv-stringify/sync";
import type { Page, PageQuery } from "@/lib/contracts/paging";

/** A CSV file's headings, each with the way to its cell. */
export type Columns<Item> = Record<string, (item: Item) => string | number | null>;

interface Format<Item> {
  start: string;
  page(items: Item[], isFirst: boolean): string;
  end: string;
}

function csv<Item>(columns: Columns<Item>): Format<Item> {
  const toCells = (item: Item) => Object.values(columns).map((cellOf) => cellOf(item));
  return {
    // Without the byte order mark, Excel misreads anything but ASCII.
    start: stringify([Object.keys(columns)], { bom: true }),
    // Text that begins with = would otherwise run as a formula. Quotes keep a ; from starting a new cell.
    page: (items) => stringify(items.map(toCells), { escape_formulas: true, quoted_string: true }),
    end: "",
  };
}

const json: Format<unknown> = {
  start: "[",
  page: (items, isFirst) => (isFirst || items.length === 0 ? "" : ",") + JSON.stringify(items).slice(1, -1),
  end: "]\n",
};

/** A whole list, a page at a time, so that it holds exactly what the actor would see in the app. */
export async function* exportPages<Item>(
  format: "csv" | "json",
  columns: Columns<Item>,
  readPage: (page: PageQuery) => Promise<Page<Item>>,
): AsyncGenerator<string> {
  const { start, page, end } = format === "csv" ? csv(columns) : json;
  let cursor: string | undefined;
  do {
    const { items, nextCursor } = await readPage({ cursor, limit: 500 });
    yield (cursor ? "" : start) + page(items, !cursor);
    cursor = nextCursor ?? undefined;
  } while (cursor);
  yield end;
}
