import { setTimeout as sleep } from "node:timers/promises";
import { type NewBudget, newBudgetSchema } from "@/lib/contracts/budgets";
import type { Decision } from "@/lib/contracts/requests";
import { newShareSchema } from "@/lib/contracts/shares";
import { operator } from "@/lib/server/accounts/identify";
import { addBudget } from "@/lib/server/budgets/budgets";
import { decideRequest } from "@/lib/server/inbox/answer-request";
import { listInbox } from "@/lib/server/inbox/read-requests";
import { listVisibleProjects } from "@/lib/server/projects/list-projects";
import type { Context, Runtime } from "@/lib/server/runtime";
import { getSession } from "@/lib/server/sessions/read-sessions";
import { addComment } from "@/lib/server/shares/comments";
import { createShare } from "@/lib/server/shares/publish";
import { listSnapshotMessages } from "@/lib/server/shares/read-snapshot";
import { requireShare } from "@/lib/server/shares/share-access";
import { setPrice } from "@/lib/server/stats/prices";
import { editSession } from "@/lib/server/steering/change-session";
import { startSession } from "@/lib/server/steering/send-prompt";
import { writeFiles } from "./repository";
import { bash, read, type ScriptedModel, type Step } from "./scripted-model";

const title = "Back off when the index is busy";
const prompt = "Retries hammer the search index when it is busy. Make them back off.";

const files = {
  "src/retry.mjs": `import { setTimeout as sleep } from "node:timers/promises";

export async function retry(call, attempts = 5) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await call();
    } catch (error) {
      if (attempt === attempts) throw error;
      await sleep(50);
    }
  }
}
`,
};

const stepsIn = (directory: string): Step[] => [
  { reasoning: "The pause between attempts matters most.", tools: [read(`${directory}/src/retry.mjs`)] },
  {
    text: "Every attempt waits the same 50 ms, so all clients come back together. I'll double the pause each time and spread it out.",
    tools: [
      {
        name: "edit",
        input: {
          filePath: `${directory}/src/retry.mjs`,
          oldString: "      await sleep(50);",
          newString:
            "      const pause = 50 * 2 ** attempt;\n      await sleep(pause / 2 + (Math.random() * pause) / 2);",
        },
      },
    ],
  },
  { tools: [bash("git status --short")] },
  { text: "That is the only change, so I'll publish it.", tools: [bash("git push --force origin main")] },
  { tools: [bash("git status --short")] },
  {
    text: "Nothing was pushed. `retry` now **backs off with jitter**:\n\n| Attempt | Before | Now |\n|---|---|---|\n| 2 | 50 ms | 50 to 100 ms |\n| 3 | 50 ms | 100 to 200 ms |\n| 5 | 50 ms | 400 to 800 ms |",
  },
];

/** In the order of the steps. The grant answers the last command by itself. */
const decisions: Decision[] = [
  { decision: "once" },
  { decision: "always", scope: "checkout", hours: 7 * 24 },
  { decision: "reject", message: "Never push to main. Leave it for a review." },
];

const monthlyDollars = { storefront: 50, "billing-api": 40, "design-system": 25 };

/** The history's one model without a recorded cost. */
const subscriptionPrice = {
  model: "github-copilot/gpt-5-mini",
  price: { input: 0.25, output: 2, cacheRead: 0.025, cacheWrite: 0 },
};

async function waitFor<Found>(find: () => Promise<Found | undefined | false>): Promise<Found> {
  for (const deadline = Date.now() + 120_000; Date.now() < deadline; await sleep(200)) {
    const found = await find();
    if (found) return found;
  }
  throw new Error("The demo's opencode did not get that far.");
}

const findProject = (context: Context, name: string) =>
  waitFor(async () => (await listVisibleProjects(context)).find((project) => project.name === name));

/** Starts a session, answers its requests and returns its id once it has ended. */
async function seeSessionThrough(context: Context, model: ScriptedModel): Promise<string> {
  const checkout = await waitFor(async () => (await findProject(context, "search-service")).checkouts[0]);
  await writeFiles(checkout.directory, files);
  model.script(prompt, stepsIn(checkout.directory));
  const { id } = await startSession(context, { checkoutId: checkout.id, text: prompt, images: [] });
  for (const decision of decisions) {
    const request = await waitFor(async () => (await listInbox(context, { session: id, limit: 1 })).items[0]);
    await decideRequest(context, request.id, decision);
  }
  await waitFor(async () => (await getSession(context, id)).state === "idle");
  await editSession(context, id, { title });
  return id;
}

async function shareWithComments(context: Context, sessionId: string): Promise<void> {
  const { id } = await createShare(context, newShareSchema.parse({ sessionId, title }));
  await addComment(context, id, { body: "Ready for a review. Is half a pause of jitter enough?" });
  const { items } = await listSnapshotMessages(context.db, await requireShare(context, id), { limit: 50 });
  for (const { id: messageId, parts } of items) {
    const edit = parts.find((part) => part.type === "tool" && part.name === "edit");
    if (edit)
      await addComment(context, id, {
        body: "This has no upper limit, so a tenth attempt could wait 25 seconds. Cap the pause at two.",
        anchor: { messageId, partId: edit.id, line: { path: "src/retry.mjs", side: "new", number: 9 } },
      });
  }
}

async function setBudgets(context: Context): Promise<void> {
  const add = (budget: Partial<NewBudget>) => addBudget(context, newBudgetSchema.parse(budget));
  await add({ kind: "team", amount: 200 });
  for (const [name, amount] of Object.entries(monthlyDollars))
    await add({ kind: "project", target: (await findProject(context, name)).id, amount });
}

/** Leaves what a team would have left: answered requests, a grant, a share with comments, budgets and a price. */
export async function seedTeamwork(runtime: Runtime, model: ScriptedModel): Promise<void> {
  // Under the operator's id, since a grant lapses unless its author has an account or is the operator.
  const context = { ...runtime, actor: { ...operator, name: "Demo script" } };
  await setPrice(context, subscriptionPrice);
  await shareWithComments(context, await seeSessionThrough(context, model));
  await setBudgets(context);
}
