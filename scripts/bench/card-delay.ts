import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { bash } from "@/lib/demo/scripted-model";
import { type Agents, heldText } from "@/lib/testing/agents";
import type { Scratch } from "@/lib/testing/scratch";
import { until } from "@/lib/testing/until";
import { startWheelhouse } from "@/lib/testing/wheelhouse-process";
import { launchBrowser } from "./browser";
import { isLive } from "./history";
import { percentile } from "./measure";

const idleSamples = 40;
const quietMs = 300;

// As text, because the TypeScript runner adds helpers to functions that the page does not have.
const hasAllowButton = `[...document.querySelectorAll("button")].some((button) => button.textContent.includes("Allow once"))`;
const timeOfAllowButton = `new Promise((resolve, reject) => {
  setTimeout(reject, 30000, "No request showed.");
  const observer = new MutationObserver(() => ${hasAllowButton} && (observer.disconnect(), resolve(Date.now())));
  observer.observe(document.body, { childList: true, subtree: true });
})`;

/** From the model's sending a tool call until the page holds the button that allows it. */
async function timeRequest(agents: Agents, page: Page, id: string): Promise<number> {
  const answer = heldText();
  const prompt = agents.promptFor([{ text: answer.text, tools: [bash("git status")] }]);
  await agents.driver.prompt(id, prompt);
  await until(() => agents.model.heard(prompt), "the model to be called");
  const shownAt = page.evaluate<number>(timeOfAllowButton);
  await sleep(quietMs);
  const sentAt = Date.now();
  answer.end();
  const delay = (await shownAt) - sentAt;

  const [request] = await agents.listPending(id);
  await agents.answerInTerminal(id, request?.id ?? "");
  await until(async () => !(await agents.isAtWork(id)), "the turn to end");
  await until(() => page.evaluate(`!${hasAllowButton}`), "the button to go");
  return delay;
}

async function timeRequests(
  agents: Agents,
  page: Page,
  id: string,
  goesOn = async (count: number) => count < idleSamples,
) {
  const delays: number[] = [];
  do delays.push(await timeRequest(agents, page, id));
  while (await goesOn(delays.length));
  return delays;
}

/** Each side has the machine to itself, and a session of its own. */
export async function benchCardDelay(scratch: Scratch, agents: Agents, databaseUrl: string | undefined) {
  await using browser = await launchBrowser();
  const { url, username, password } = agents.connection;
  const [theirs, ours] = [
    await agents.driver.createSession(agents.project, "Theirs"),
    await agents.driver.createSession(agents.project, "Ours"),
  ];

  const ownPage = await browser.newPage({
    extraHTTPHeaders: { authorization: `Basic ${btoa(`${username}:${password}`)}` },
  });
  await ownPage.goto(`${url}/server/${Buffer.from(url).toString("base64url")}/session/${theirs}`);
  await ownPage.getByText("Theirs").first().waitFor();
  // Once untimed, as it also loads the directory.
  await timeRequest(agents, ownPage, theirs);
  const own = await timeRequests(agents, ownPage, theirs);
  await ownPage.close();

  const wheelhouse = await startWheelhouse(scratch, { env: { DATABASE_URL: databaseUrl } });
  const page = await browser.newPage();
  const token = new URL(wheelhouse.firstAdminLink).searchParams.get("token");
  await page.request.post(`${wheelhouse.url}/api/join`, {
    data: { token, name: "Admin", email: "admin@example.com", password },
  });
  await Promise.all([page.waitForRequest(/api\/events/), page.goto(`${wheelhouse.url}/inbox`)]);
  await wheelhouse.api("/servers", "POST", { name: "Bench", ...agents.connection });
  const syncing = await timeRequests(agents, page, ours, async () => !(await isLive(wheelhouse)));
  const idle = await timeRequests(agents, page, ours);
  await Promise.all([browser.close(), wheelhouse.stop()]);

  const describe = (delays: number[]) =>
    `${percentile(delays, 0.5)} / ${percentile(delays, 0.95)} ms of ${delays.length}`;
  return {
    "Dialog in opencode's web UI, median / p95": describe(own),
    "Card in the inbox": describe(idle),
    "The same, during a first sync": describe(syncing),
  };
}
