import { sql } from "kysely";
import type { Db } from "../schema";

export async function runStatements(db: Db, script: string): Promise<void> {
  for (const statement of script.split(";")) {
    if (statement.trim()) await sql.raw(statement).execute(db);
  }
}
