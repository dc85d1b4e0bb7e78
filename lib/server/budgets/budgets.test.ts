import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { newBudgetSchema } from "@/lib/contracts/budgets";
import { enrol } from "@/lib/testing/enrol";
import { addIdleServer, archive, call, remoteSession } from "@/lib/testing/made-up-sessions";
import { startReceiver } from "@/lib/testing/receivers";
import { member, onEachEngine, openApp, suiteScratch, type TestApp, viewer } from "@/lib/testing/runtime";
import { newId } from "../ids";
import { personWants } from "../notices/choices";
import { addWebhook } from "../notices/webhooks";
import { addBudget, editBudget, listBudgets, removeBudget } from "./budgets";
import { checkBudgets } from "./watch-budgets";

onEachEngine("budgets", (engine) => {
  const scratch = suiteScratch();
  let app: TestApp;
  let server: string;
  let notices: object[];
  const add = (budget, context = app) => addBudget(context, newBudgetSchema.parse(budget));
  const percents = () => notices.map(({ budget }) => budget.percent);

  async function open(where) {
    await app?.close();
    app = await openApp(scratch, where);
    app.bus.subscribe(({ notice }) => notice && notices.push(notice));
  }

  async function spend(cost, { on = server, at = Date.now(), directory = "/code/shop" } = {}) {
    await archive(app, on, remoteSession(newId(), { directory }), [call(newId(), at, cost)]);
    await Promise.all([checkBudgets(app), checkBudgets(app)]);
  }

  beforeEach(async () => {
    vi.useFakeTimers({ toFake: ["Date"], now: Date.UTC(2027, 0, 31, 12), shouldAdvanceTime: true });
    notices = [];
    await open(engine);
    server = await addIdleServer(app);
  });
  afterEach(() => vi.useRealTimers());

  test("each threshold is told once a month, across a restart, and again only after a raise", async () => {
    const { id } = await add({ kind: "team", amount: 10, tz: "Asia/Tokyo" });
    await spend(99, { at: Date.UTC(2026, 11, 31, 14, 59) });
    await spend(4.99, { at: Date.UTC(2026, 11, 31, 15) });
    expect(percents()).toEqual([]);
    await spend(0.01);
    await open(app.database);
    await spend(1);
    expect(percents()).toEqual([50]);
    await spend(4);
    expect(percents()).toEqual([50, 80, 100]);

    await editBudget(app, id, { amount: 15, thresholds: [100, 50], tz: "Asia/Tokyo" });
    await spend(5);
    expect(percents().slice(3)).toEqual([100]);
    vi.setSystemTime(Date.UTC(2027, 0, 31, 15));
    await spend(8);
    expect(notices.slice(4)).toMatchObject([
      { title: "The team: 50% of the monthly budget", body: "$8.00 of $15.00 in 2027-02" },
    ]);
  });

  test("last month's spend that arrives late is told, and a change of zone repeats nothing", async () => {
    const { id } = await add({ kind: "team", amount: 10 });
    const at = Date.now();
    vi.setSystemTime(Date.UTC(2027, 1, 1, 2));
    await spend(50, { at });
    await editBudget(app, id, { amount: 10, thresholds: [50, 80, 100], tz: "America/Los_Angeles" });
    await spend(1);
    expect(notices.map(({ budget }) => `${budget.month} ${budget.percent}`)).toEqual([
      "2027-01 50",
      "2027-01 80",
      "2027-01 100",
    ]);
  });

  test("a person's and a project's count only their own, and a private project stays unnamed", async () => {
    const boss = await enrol(app, "admin");
    const { actor } = await enrol(app, "member", "Owner");
    const laptop = await addIdleServer(app, { kind: "personal", ownerId: boss.actor.id, localKey: null });
    const theirs = await addIdleServer(app, { kind: "personal", ownerId: actor.id, localKey: null });
    await spend(7);
    await spend(3, { on: laptop, directory: "/home/job-hunt" });
    await spend(2, { on: theirs });
    const { url, deliveries } = await startReceiver(scratch);
    await addWebhook(boss, {
      name: "Hook",
      url,
      format: "json",
      topics: ["budget.reached"],
      includePrivate: true,
    });

    const { projectId: target } = await app.db
      .selectFrom("checkouts")
      .select("projectId")
      .where("serverId", "=", laptop)
      .executeTakeFirst();
    await expect(add({ kind: "project", target, amount: 3 })).rejects.toMatchObject({ code: "not_found" });
    expect(await add({ kind: "project", target, amount: 3, thresholds: [100] }, boss)).toMatchObject({
      name: "job-hunt",
      spent: 3,
    });
    expect(await add({ kind: "person", target: actor.id, amount: 4 })).toMatchObject({
      name: "Owner",
      spent: 2,
    });
    await expect.poll(() => deliveries).toHaveLength(2);

    const hears = (who) =>
      Promise.all(
        notices
          .toSorted((a, b) => a.title.localeCompare(b.title))
          .map((notice) => personWants(app.db, who, notice)),
      );
    expect([await hears(boss.actor), await hears(actor), await hears(member)]).toEqual([
      [true, true],
      [false, true],
      [false, false],
    ]);
    const names = async (context) =>
      (await listBudgets(context, { limit: 9 })).items.map(({ name }) => name).sort();
    expect([await names(app), await names(app.as(viewer))]).toEqual([
      ["A private project", "Owner"],
      ["Owner"],
    ]);
    const audit = await app.db.selectFrom("audit").selectAll().execute();
    expect(deliveries.map(({ body }) => body).join() + JSON.stringify(audit)).not.toContain("job-hunt");
  });

  test("only an admin changes them, and one thing has one budget", async () => {
    const budget = await add({ kind: "team", amount: 1 });
    await expect(add({ kind: "team", amount: 2 })).rejects.toMatchObject({ code: "conflict" });
    const outsider = app.as(member);
    for (const attempt of [
      () => add({ kind: "team", amount: 2 }, outsider),
      () => editBudget(outsider, budget.id, budget),
      () => removeBudget(outsider, budget.id),
    ])
      await expect(attempt()).rejects.toMatchObject({ code: "forbidden" });
    await removeBudget(app, budget.id);
    await expect(removeBudget(app, budget.id)).rejects.toMatchObject({ code: "not_found" });
  });
});
