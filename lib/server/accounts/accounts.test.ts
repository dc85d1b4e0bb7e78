import { getMigrations } from "better-auth/db/migration";
import { expect, test } from "vitest";
import { addIdleServer } from "@/lib/testing/made-up-sessions";
import { onEachEngine, openApp, suiteScratch } from "@/lib/testing/runtime";
import { listServers } from "../servers/read-servers";
import { createAttempts } from "./attempts";
import { identify } from "./identify";
import { join } from "./join";
import { createFirstAdminLink } from "./links";
import { signIn, signOut } from "./sign-in";

const person = { name: "First admin", email: "admin@example.com", password: "long enough password" };
const newToken = async (app) => new URL(await createFirstAdminLink(app)).searchParams.get("token");

onEachEngine("accounts", (engine) => {
  const scratch = suiteScratch();

  test("the migrations give better-auth every table and column that it needs", async () => {
    const { toBeCreated, toBeAdded } = await getMigrations((await openApp(scratch, engine)).auth.options);
    expect([...toBeCreated, ...toBeAdded]).toEqual([]);
  });

  test("the first admin signs in, owns the local server, and signs out", async () => {
    const app = await openApp(scratch, engine);
    await addIdleServer(app, { kind: "personal", ownerId: null, localKey: "user" });
    await join(app, { ...person, token: await newToken(app) });
    await expect(signIn(app, { ...person, password: "wrong" })).rejects.toMatchObject({
      code: "unauthenticated",
    });

    const headers = new Headers({ cookie: (await signIn(app, person))[0].split(";")[0] });
    const actor = await identify(app, headers);
    expect(actor).toMatchObject({ name: person.name, role: "admin" });
    expect((await listServers(app.as(actor), { limit: 5 })).items).toMatchObject([
      { kind: "personal", access: { manage: true } },
    ]);
    await signOut(app, headers);
    expect(await identify(app, headers)).toBeUndefined();
  });

  test("of all the links ever printed, only one use makes an account", async () => {
    const app = await openApp(scratch, engine);
    const tokens = [await newToken(app), await newToken(app)];
    const attempts = [...tokens, ...tokens, "guess"].map((token, index) =>
      join(app, { ...person, email: `${index}@example.com`, token }),
    );
    expect((await Promise.allSettled(attempts)).filter(({ status }) => status === "fulfilled")).toHaveLength(
      1,
    );
    expect(await createFirstAdminLink(app)).toBeUndefined();
  });
});

test("ten failed sign-ins hold up that account for five minutes, and no other", () => {
  let now = 0;
  const attempts = createAttempts(() => now);
  for (let count = 0; count < 50; count++) attempts.begin("a@example.com")();
  for (let count = 0; count < 10; count++) attempts.begin("a@example.com");
  expect(() => attempts.begin("a@example.com")).toThrow("Too many");
  expect(() => attempts.begin("b@example.com")).not.toThrow();
  now += 5 * 60_000;
  expect(() => attempts.begin("a@example.com")).not.toThrow();
});
