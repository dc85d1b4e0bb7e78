import { fromInsert } from "./helpers";
import type { Db, Tables } from "./schema";

type Name = Tables["settings"]["name"];

export async function readSetting(db: Db, name: Name): Promise<string | undefined> {
  return (await db.selectFrom("settings").select("value").where("name", "=", name).executeTakeFirst())?.value;
}

export async function storeSetting(trx: Db, name: Name, value: string): Promise<void> {
  await trx
    .insertInto("settings")
    .values({ name, value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet(fromInsert(["value"])))
    .execute();
}
