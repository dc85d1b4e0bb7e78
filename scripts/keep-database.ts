// Keeps a small database made by this version, with the API's answers from it, for e2e/releases.spec.ts.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zstdCompressSync } from "node:zlib";
import { seedHistory, startOnHistory } from "@/lib/demo/history/seed-history";
import { bash } from "@/lib/demo/scripted-model";
import { startAgents, startModel, withAgents } from "@/lib/testing/agents";
import { keptAdmin, keptSecret, readAnswers } from "@/lib/testing/kept-database";
import { createScratch } from "@/lib/testing/scratch";
import { until } from "@/lib/testing/until";
import { startWheelhouse, type Wheelhouse } from "@/lib/testing/wheelhouse-process";
import manifest from "@/package.json" with { type: "json" };

const scratch = createScratch();

/** A session with an approval on each version, and a short history. */
async function addSessions({ api }: Wheelhouse): Promise<string[]> {
  const [model, home] = [await startModel(scratch), scratch.directory("home")];
  await seedHistory(home, model.baseUrl, { sessions: 5, seed: 1, projects: 2 });
  const older = await withAgents(scratch, model, await startOnHistory(1, home, model.baseUrl));
  const ids = [];
  for (const agents of [older, await startAgents(scratch, 2)]) {
    const { id } = await api("/servers", "POST", {
      name: `opencode ${agents.dialect}`,
      ...agents.connection,
    });
    await until(async () => (await api(`/servers/${id}`)).state === "live", "the sync");
    await agents.run([{ tools: [bash("echo 单元测试")] }, { text: "Done." }]);
    await until(async () => (await api("/inbox")).items.length > 0, "a request");
    const [request] = (await api("/inbox")).items;
    await api(`/inbox/${request.id}/decision`, "POST", { decision: "always" });
    await until(
      async () => (await api(`/sessions/${request.sessionId}`)).state === "idle",
      "the turn to end",
    );
    ids.push(request.sessionId);
  }
  return ids;
}

/** Returns the routes that show it all. */
async function fill(wheelhouse: Wheelhouse): Promise<string[]> {
  const { api, firstAdminLink } = wheelhouse;
  await api("/join", "POST", { ...keptAdmin, token: new URL(firstAdminLink).searchParams.get("token") });
  const [sessionId] = await addSessions(wheelhouse);
  const share = await api("/shares", "POST", { sessionId });
  await api(`/shares/${share.id}/comments`, "POST", { body: "Looks right." });
  await api("/budgets", "POST", { kind: "team", amount: 5000 });
  const sessions: { id: string }[] = (await api("/sessions")).items;
  return [
    ...[
      "/stats?by=day&also=tool,model,project&tz=UTC",
      "/sessions",
      "/projects",
      "/history",
      "/audit",
      "/people",
    ],
    ...["/search?q=测试", "/search?q=const&limit=10", "/shares"],
    ...["/messages", "/comments"].map((rest) => `/shares/${share.id}${rest}`),
    ...sessions.map(({ id }) => `/sessions/${id}/messages?limit=5`),
  ];
}

try {
  const env = { WHEELHOUSE_SECRET: keptSecret };
  const wheelhouse = await startWheelhouse(scratch, { env });
  const paths = await fill(wheelhouse);
  await wheelhouse.stop();
  const database = readFileSync(join(wheelhouse.dataDir, "wheelhouse.db"));
  const answers = await readAnswers(scratch, database, paths);

  const folder = `e2e/releases/${manifest.version}`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/wheelhouse.db.zst`, zstdCompressSync(database));
  writeFileSync(`${folder}/answers.json.zst`, zstdCompressSync(JSON.stringify(answers)));
  console.log(`Wrote ${folder}.`);
} finally {
  await scratch.close();
}
