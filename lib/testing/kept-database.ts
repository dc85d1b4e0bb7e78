import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { startFakeServer } from "./faulty-network";
import type { Scratch } from "./scratch";
import { startWheelhouse } from "./wheelhouse-process";

export const keptSecret = "the-key-of-the-kept-databases-0123456789";
export const keptAdmin = { name: "Admin", email: "admin@example.com", password: "long enough password" };

/** Serves a copy of the database, whose servers are all down, and reads these routes. */
export async function readAnswers(scratch: Scratch, database: Buffer, paths: string[]) {
  const dataDir = scratch.directory("data");
  const file = join(dataDir, "wheelhouse.db");
  writeFileSync(file, database);
  // Anything may listen at their old addresses by now.
  const down = await startFakeServer(scratch, (_, response) => response.writeHead(503).end());
  const copy = new DatabaseSync(file);
  copy.prepare("update servers set url = ?").run(down);
  copy.close();

  const { url, send } = await startWheelhouse(scratch, { dataDir, env: { WHEELHOUSE_SECRET: keptSecret } });
  const answers: Record<string, unknown> = {};
  for (const path of paths) {
    const response = await send(path);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    answers[path] = JSON.parse((await response.text()).replaceAll(url, ""));
  }
  const signIn = await send("/sign-in", { method: "POST", body: JSON.stringify(keptAdmin) });
  return { answers, canSignIn: signIn.ok };
}
