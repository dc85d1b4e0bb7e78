import { deserialize, serialize } from "node:v8";
import { sql } from "kysely";
import type { Db } from "../db/schema";
import { newSecret } from "../ids";
import type { Vault } from "../vault";

export type Parcels = ReturnType<typeof createParcels>;

/** What a notification is too small for. Encrypted, since prompts and files pass through here unmasked. */
export function createParcels(db: Db, vault: Vault) {
  const open = ({ rows: [row] }: { rows: { body: string }[] }) =>
    row && deserialize(vault.openBytes(row.body));
  return {
    async put(content: object): Promise<string> {
      const id = newSecret();
      await sql`insert into parcels (id, body) values (${id}, ${vault.seal(serialize(content))})`.execute(db);
      return id;
    },
    read: <Content>(id: string): Promise<Content | undefined> =>
      sql<{ body: string }>`select body from parcels where id = ${id}`.execute(db).then(open),
    /** Of several who try, one gets it. */
    take: <Content>(id: string): Promise<Content | undefined> =>
      sql<{ body: string }>`delete from parcels where id = ${id} returning body`.execute(db).then(open),
    sweep: () => sql`delete from parcels where at < now() - interval '2 minutes'`.execute(db),
  };
}
