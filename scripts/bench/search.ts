import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { withQuery } from "@/lib/contracts/with-query";
import { nouns } from "@/lib/demo/history/vocabulary";
import { databaseIn } from "@/lib/demo/offline-home";
import type { Sandbox } from "@/lib/demo/sandbox";
import { adminToken, type Wheelhouse } from "@/lib/testing/wheelhouse-process";
import { medianMs } from "./measure";

/** The alternative is what someone without Wheelhouse would run on opencode's own database. */
export async function benchSearch(
  { api, url }: Wheelhouse,
  { dialect, home }: Sandbox,
  rareWord: string,
): Promise<Record<string, string>> {
  const database = new DatabaseSync(databaseIn(home), { readOnly: true });
  const scan = database.prepare(
    `select count(*) as rows from ${dialect === 1 ? "part" : "session_message"} where data like ?`,
  );
  const figures: Record<string, string> = {};
  const common = nouns[Date.now() % nouns.length] as string;
  const project = (await api("/projects")).items.at(-1).id;
  const cases: [name: string, q: string, filters?: Record<string, string>][] = [
    ["a rare word", rareWord],
    ["a very common word", common],
    ["the same, by project and tool", common, { project, tool: "webfetch" }],
    ["a prefix of it", `${common.slice(0, 3)}*`],
    ["a path of common words", `src/db/${common}-merge.ts`],
    ["a Chinese word", "单元测试"],
    ["a word that is nowhere", "zzyzx"],
  ];

  for (const [name, q, filters] of cases) {
    const path = withQuery("/search", { q, ...filters });
    let matching = 0;
    const theirs = await medianMs(
      async () => (matching = scan.get(`%${q.replace("*", "")}%`)?.rows as number),
      3,
    );
    // The scans block this process, which must then notice that its idle connection was closed.
    await sleep(100);
    const { items } = await api(path);
    if (Boolean(matching) !== items.length > 0) throw new Error(`The scan and the search disagree on ${q}.`);
    const ours = await medianMs(() => api(path));
    figures[`Search for ${name}, and a LIKE scan`] =
      `${ours.toFixed(0)} and ${theirs.toFixed(0)} ms, ${(theirs / ours).toFixed(0)}x (${matching} rows)`;
  }
  database.close();
  const page = () =>
    fetch(`${url}/search?q=${common}`, { headers: { authorization: `Bearer ${adminToken}` } }).then(
      (response) => response.text(),
    );
  return { ...figures, "The search page's HTML": `${(await medianMs(page)).toFixed(0)} ms` };
}
