import { type RawBuilder, sql } from "kysely";
import type { Db, Engine } from "../db/schema";
import type { Term } from "./parse-query";
import { apart, splitTokens } from "./tokens";

// All that differs between the databases. Tokens hold only letters, digits and our own sign, so quotes enclose them safely.

type Phrase = Pick<Term, "tokens" | "isPrefix">;

interface TextIndex {
  /** For rows of `searchDocs` that exist, in rising order. They leave the index when the row is deleted. */
  add(trx: Db, docs: { id: number; indexed: string }[]): Promise<void>;
  /** A source of `searchDocs as docs`, the condition that matches, and the id that it can be read in the order of. */
  match(phrases: Phrase[]): { from: RawBuilder<unknown>; where: RawBuilder<boolean>; id: RawBuilder<number> };
}

const sqlite: TextIndex = {
  async add(trx, docs) {
    const insert = sql`insert into "searchText" (rowid, text) values (?, ?)`.compile(trx);
    for (const { id, indexed } of docs)
      await trx.executeQuery({ ...insert, parameters: [BigInt(id), indexed] });
  },
  match(phrases) {
    const query = phrases
      .map(({ tokens, isPrefix }) => `"${tokens.join(" ")}"${isPrefix ? "*" : ""}`)
      .join(" ");
    return {
      // A cross join keeps the index first, which then stops at the end of the page.
      from: sql`"searchText" cross join "searchDocs" as docs on docs.id = "searchText".rowid`,
      where: sql`"searchText" match ${query}`,
      id: sql`"searchText".rowid`,
    };
  },
};

const maxVectorBytes = 900_000;
const clipped = (token: string) => token.slice(0, 100).toWellFormed();
const pairsOf = (tokens: string[]) => tokens.slice(1).map((token, index) => `${tokens[index]} ${token}`);

/** PostgreSQL keeps only 256 positions of a word, so a phrase is found by its pairs of words instead. */
function lexemesOf(indexed: string): string[] {
  const tokens = splitTokens(indexed).map(clipped);
  let bytes = 0;
  return [...new Set([...tokens, ...pairsOf(tokens).filter((pair) => !pair.includes(apart))])].filter(
    (lexeme) => {
      bytes += Buffer.byteLength(lexeme);
      return bytes < maxVectorBytes;
    },
  );
}

const postgres: TextIndex = {
  async add(trx, docs) {
    const vectors = docs.map(({ indexed }) => `'${lexemesOf(indexed).join("' '")}'`);
    await sql`update "searchDocs" set tokens = given.tokens::tsvector
      from unnest(${docs.map(({ id }) => id)}::bigint[], ${vectors}::text[]) as given (id, tokens) where "searchDocs".id = given.id`.execute(
      trx,
    );
  },
  match(phrases) {
    const conditions = phrases.map(({ tokens, isPrefix }) => {
      const lexemes = tokens.length > 1 ? pairsOf(tokens.map(clipped)) : tokens.map(clipped);
      return `'${lexemes.join("' & '")}'${isPrefix ? ":*" : ""}`;
    });
    return {
      from: sql`"searchDocs" as docs`,
      where: sql`docs.tokens @@ ${conditions.join(" & ")}::tsquery`,
      id: sql`docs.id`,
    };
  },
};

export const textIndexes: Record<Engine, TextIndex> = { sqlite, postgres };
