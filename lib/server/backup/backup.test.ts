import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { jumbleOf } from "@/lib/testing/hostile-text";
import { openApp, suiteScratch } from "@/lib/testing/runtime";
import { createUser } from "../accounts/users";
import { withoutNul } from "../db/helpers";
import { restoreBackup } from "./restore-backup";
import { writeBackup } from "./write-backup";

const scratch = suiteScratch();
const usersIn = ({ db }) => db.selectFrom("users").selectAll().orderBy("email").execute();
const restore = (app, bytes: Buffer) => restoreBackup(app, Readable.from([bytes]), undefined);

async function backUpPeople(names: string[]) {
  const app = await openApp(scratch, "sqlite");
  for (const [index, name] of names.entries())
    await createUser(app.db, { name, email: `${index}@example.com`, role: "viewer" }, "an invitation");
  const file = new PassThrough();
  const [bytes] = await Promise.all([buffer(file), writeBackup(app, file)]);
  return { bytes, users: await usersIn(app) };
}

test("any text comes back from a backup", async () => {
  const texts = await fc.sample(
    jumbleOf(["\n", "\r", "\u2028", "\u2029", "\u0085", '"', "\\", '{"base64":""}']),
  );
  // A restore drops NUL, which PostgreSQL refuses.
  const { bytes, users } = await backUpPeople(texts.map(withoutNul));
  const restored = await openApp(scratch, "sqlite");
  await restore(restored, bytes);
  expect(await usersIn(restored)).toEqual(users);
});

test("a backup that is cut short or damaged is refused in words, and leaves nothing behind", async () => {
  const { bytes } = await backUpPeople(["A", "B"]);
  const text = gunzipSync(bytes).toString();
  const damaged = fc.oneof(
    fc.nat(bytes.length - 1).map((length) => bytes.subarray(0, length)),
    // Under the old checksum, as after a fault on a disk.
    fc
      .tuple(fc.nat(text.length - 1), fc.constantFrom("", "~", '"~', "\n~", "null"))
      .map(([place, piece]) => gzipSync(text.slice(0, place) + piece + text.slice(place + 1)))
      .map((packed) => Buffer.concat([packed.subarray(0, -8), bytes.subarray(-8)])),
    fc.jsonValue().map((id) => {
      const rows = JSON.stringify({ table: "users", rows: [{ id }] });
      return gzipSync(text.replace("\n", () => `\n${rows}\n`));
    }),
  );
  const app = await openApp(scratch, "sqlite");
  await fc.assert(
    fc.property(damaged, async (file) => {
      await expect(restore(app, file)).rejects.toMatchObject({ name: "AppError", code: "invalid" });
      expect(await usersIn(app)).toEqual([]);
    }),
  );
});
