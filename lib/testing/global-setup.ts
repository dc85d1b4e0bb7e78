import { ensureOpencode } from "@/lib/local/binaries";
import { startPostgres } from "./postgres";

export default async function setUp({ provide }) {
  await ensureOpencode(1);
  await ensureOpencode(2);
  const postgres = await startPostgres();
  provide("postgresUrl", postgres?.url);
  return () => postgres?.stop();
}
