import { type RawBuilder, sql } from "kysely";
import { byIndex } from "../db/helpers";
import type { Db, Engine } from "../db/schema";
import type { Phrase } from "./parse-query";
import { toTsqueries, toTsvector } from "./tsvector";

// All that differs between the databases. Tokens hold only letters, digits and our own sign, so quotes enclose them safely.

/** The ids from `first` up to, but without, `last`: either of titles or of messages. */
export interface Band {
  first: number;
  last: number;
  ofTitles: boolean;
}

/** A source of the matching `docs`, and what to sort them by. */
interface Source {
  from: RawBuilder<unknown>;
  where: RawBuilder<boolean>;
  id: RawBuilder<number>;
}

interface TextIndex {
  /** For rows of `searchDocs` that exist, in rising order. They leave the index when the row is deleted. */
  add(trx: Db, docs: { id: number; indexed: string }[]): Promise<void>;
  /** Sources to try in turn until one fills the page. The last has every match, and any before it the newest. */
  match(phrases: Phrase[], band: Band): Source[];
  /** Runs the queries that read from those sources. */
  search<Result>(db: Db, read: (db: Db) => Promise<Result>): Promise<Result>;
}

// The casts: SQLite's driver binds every number as a float, by which its index does not seek.
const isIn = (id: RawBuilder<number>, { first, last }: Band) =>
  sql<boolean>`${id} >= cast(${first} as bigint) and ${id} < cast(${last} as bigint)`;

const sqlite: TextIndex = {
  async add(trx, docs) {
    const insert = sql`insert into "searchText" (rowid, text) values (?, ?)`.compile(trx);
    for (const { id, indexed } of docs)
      await trx.executeQuery({ ...insert, parameters: [BigInt(id), indexed] });
  },
  match(phrases, band) {
    const query = phrases
      .map(({ tokens, isPrefix }) => `"${tokens.join(" ")}"${isPrefix ? "*" : ""}`)
      .join(" ");
    const id = sql<number>`"searchText".rowid`;
    // A cross join keeps the index first, which then stops at the end of the page.
    const from = sql`"searchText" cross join "searchDocs" as docs on docs.id = ${id}`;
    return [{ from, where: sql`"searchText" match ${query} and ${isIn(id, band)}`, id }];
  },
  search: (db, read) => read(db),
};

const newestScanned = 1000;
const newestSifted = 50_000;

const postgres: TextIndex = {
  async add(trx, docs) {
    const vectors = docs.map(({ indexed }) => toTsvector(indexed));
    await sql`update "searchDocs" set tokens = given.tokens::tsvector
      from unnest(${docs.map(({ id }) => id)}::bigint[], ${vectors}::text[]) as given (id, tokens) where "searchDocs".id = given.id`.execute(
      trx,
    );
  },
  match(phrases, band) {
    const { words, exact } = toTsqueries(phrases);
    // The index knows no order, and the planner guesses badly when to use it. So a common word is looked for
    // among the newest, and only a rarer one in the index. The offset keeps the order out of its choice.
    const id = sql<number>`docs.id`;
    const matches = sql<boolean>`tokens @@ ${exact}::tsquery`;
    const newest = (count: number) =>
      sql`(select * from "searchDocs" as docs where ${isIn(id, band)} order by id desc limit ${sql.lit(count)}) as docs`;
    const kind = band.ofTitles ? sql`is null` : sql`is not null`;
    // Sorted first, so that the order of the words is checked only until the page is full.
    const indexed = (narrowing = sql``) => sql`(select * from (
        select * from "searchDocs" where tokens @@ ${words}::tsquery and "messageId" ${kind} ${narrowing} offset 0
      ) as docs where ${isIn(id, band)} order by id desc offset 0) as docs`;
    // Very many messages can hold the words of a phrase, in some order.
    const recent = sql`and id >= (select min(id) from ${newest(newestSifted)}) and id < ${band.last}`;
    const earlier = [newest(newestScanned), ...(words === exact ? [] : [indexed(recent)])];
    return [...(band.ofTitles ? [] : earlier), indexed()].map((from) => ({ from, where: matches, id }));
  },
  search: (db, read) =>
    db.transaction().execute(async (trx) => {
      // The planner does not count what unpacking each row's tokens costs.
      await sql`select ${byIndex}`.execute(trx);
      return read(trx);
    }),
};

export const textIndexes: Record<Engine, TextIndex> = { sqlite, postgres };
