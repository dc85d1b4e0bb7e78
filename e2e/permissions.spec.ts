import { endpoints } from "@/lib/contracts/endpoints";
import { bash } from "@/lib/demo/scripted-model";
import { startAgents } from "@/lib/testing/agents";
import { fakeSecrets } from "@/lib/testing/fake-secrets";
import { expect, firstAdmin, startTeam, test } from "./fixtures";

// Written out here rather than read from the role table, so that a mistake in either shows.
const words = (text) => text.trim().split(/\s+/);
const anyone = words(
  "health ready joinMachine openApi join signIn beginSingleSignOn finishSingleSignOn getLinked listLinkedMessages getLinkedMessage getLinkedAttachment listLinkedChanges",
);
const readers =
  words(`events me signOut listTokens listServers getServer listProjects listSessions getSession listMessages
  getMessage getAttachment listInbox countInbox getRequest listGrants listSavedApprovals listHistory summariseHistory exportHistory
  stats exportStats listCostliest exportCostliest listPrices listBudgets readChoice listDevices
  listDefinitions openDefinition draftOverride listRevisions getRevision readLive listDefinitionUsage planReload offerRule
  listShares getShare listShareMessages getShareMessage getShareAttachment listShareChanges exportShare exportSession listThreads getSharingSettings search
  readProgress listTurns listSessionChanges sessionChoices checkoutChoices planUndo planRedo
  readSettings readConfigSchema readInventory readInstructions readSystemPrompt findCopies`);
const inPerson = words(
  "changePassword createToken revokeToken signOutEverywhere saveChoice addDevice testDevice removeDevice",
);
const commenters = words("addComment resolveThread deleteComment giveVerdict revokeShare removePublicLink");
const members = words(`listPeople decide answer stopAsker listOffers revokeGrant revokeSavedApproval
  editDefinition saveDefinition deleteDefinition moveDefinition reload
  createShare uploadShare editDraft publishDraft updateShare setAudience askForReview sendFeedback createPublicLink
  createMachineLine addMachine startSession promptSession sessionFiles checkoutFiles stopSession forkSession undo redo compactSession editSession deleteSession planPurge purgeSession
  installPromptPlugin applyPreset importClaude copyToMany`);
const admins =
  words(`addServer testConnection testServer editServer shareServer removeServer editPerson signOutPerson
  listInvites invite withdrawInvite listAudit exportAudit listWebhooks addWebhook testWebhook removeWebhook
  setPrice addBudget editBudget removeBudget setSharingSettings metrics getRetention setRetention`);
const allowed = {
  "signed out": anyone,
  viewer: [...anyone, ...readers, ...commenters, ...inPerson],
  member: [...anyone, ...readers, ...commenters, ...inPerson, ...members],
  admin: [...anyone, ...readers, ...commenters, ...inPerson, ...members, ...admins],
  "admin's full token": [...anyone, ...readers, ...commenters, ...members, ...admins],
  "admin's read-only token": [
    ...anyone,
    ...readers,
    ...words("listPeople listInvites listAudit exportAudit listWebhooks metrics getRetention"),
  ],
};

const providerKey = fakeSecrets.openai;

test("every route admits exactly who it should, and no answer, page or log line holds a secret", async ({
  page,
  scratch,
}) => {
  const canary = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: "http://127.0.0.1:9/v1", apiKey: providerKey },
  };
  const configured = await startAgents(scratch, 1, (config) => ({
    provider: { ...config.provider, canary },
  }));
  expect(JSON.stringify(await configured.driver.call("GET", "/global/config"))).toContain(providerKey);
  const { agents, wheelhouse, pathOf } = await startTeam(scratch, page, 1, configured);
  const seen = [];

  async function send(headers, method, path, body?) {
    const response = await fetch(wheelhouse.url + path, {
      method,
      headers,
      body: JSON.stringify(body),
      redirect: "manual",
    });
    const text = path === "/api/events" && response.ok ? await response.body.cancel() : await response.text();
    seen.push(text, ...response.headers.values());
    return { status: response.status, text, cookie: response.headers.getSetCookie()[0]?.split(";")[0] };
  }

  async function signIn(role) {
    const login = { email: `${role}@example.com`, password: firstAdmin.password };
    return { cookie: (await send({}, "POST", "/api/sign-in", login)).cookie };
  }

  async function headersFor(who) {
    if (who === "signed out") return {};
    if (!who.includes("token")) return signIn(who);
    const token = { name: "Walk", access: who.includes("full") ? "full" : "read", days: 1 };
    return {
      authorization: `Bearer ${JSON.parse((await send(await signIn("admin"), "POST", "/api/tokens", token)).text).secret}`,
    };
  }

  for (const role of ["member", "viewer"]) {
    const { url } = await wheelhouse.api("/invites", "POST", { email: `${role}@example.com`, role });
    await send({}, "POST", "/api/join", {
      token: new URL(url).searchParams.get("token"),
      name: role,
      password: firstAdmin.password,
    });
  }

  // The agent prints both secrets, and then waits on a second request.
  const { id } = await agents.run([
    { tools: [bash('env; cat "$XDG_CONFIG_HOME"/opencode/opencode.json')] },
    { tools: [bash("true")] },
  ]);
  const nextRequest = async (summary) => {
    const find = async () =>
      (await wheelhouse.api("/inbox")).items.find((each) => each.summary.startsWith(summary));
    await expect.poll(find).toBeTruthy();
    return find();
  };
  await wheelhouse.api(`/inbox/${(await nextRequest("env")).id}/decision`, "POST", { decision: "once" });
  const request = await nextRequest("true");
  const messages = () => wheelhouse.api(`/sessions/${request.sessionId}/messages`);
  await expect.poll(async () => (await messages()).items[1].finished).toBe(true);
  const messageId = (await messages()).items[1].id;
  const share = await wheelhouse.api("/shares", "POST", { sessionId: request.sessionId });
  for (const path of ["messages", "export?format=json"])
    await send(await signIn("viewer"), "GET", `/api/shares/${share.id}/${path}`);
  const ids = {
    servers: (await wheelhouse.api("/servers")).items[0].id,
    sessions: request.sessionId,
    inbox: request.id,
    checkouts: (await wheelhouse.api("/projects")).items[0].checkouts[0].id,
  };
  const bodies = {
    shareServer: { everyone: "acts", people: [] },
    decide: { decision: "once" },
    answer: { answers: [] },
  };

  // Those that end a sign-in or the server come last.
  const last = ["removeServer", "signOutEverywhere", "signOut"];
  const names = [...Object.keys(endpoints).filter((name) => !last.includes(name)), ...last];
  for (const [who, expected] of Object.entries(allowed)) {
    let headers = await headersFor(who);
    for (const path of [
      "/",
      "/inbox",
      `/inbox/${request.id}`,
      "/inbox/history",
      "/inbox/grants",
      "/sessions",
      "/sessions/new",
      await pathOf(id),
      "/stats",
      "/stats/budgets",
      "/stats/prices",
      "/search?q=canary",
      "/reviews",
      `/reviews/${share.id}`,
      "/settings/sharing",
      "/settings/data",
      "/agents",
      "/agents/skills",
      "/agents/rules",
      "/commands",
      "/setup",
      `/agents/edit?in=${ids.checkouts}&path=AGENTS.md`,
      "/settings",
      "/settings/account",
      "/settings/notifications",
      "/settings/people",
      "/settings/audit",
    ]) {
      const needs = {
        people: "invite",
        sharing: "invite",
        data: "invite",
        audit: "listAudit",
        new: "startSession",
      }[path.split("/")[2]];
      const mayOpen = !needs || expected.includes(needs);
      expect
        .soft((await send(headers, "GET", path)).status, `${who}: ${path}`)
        .toBe(who === "signed out" ? 307 : mayOpen ? 200 : 404);
    }

    const admitted = [];
    for (const name of names) {
      const [method, template] = endpoints[name].route.split(" ");
      const spared =
        /^(removeServer|deleteSession|purgeSession|forkSession|compactSession|undo)$/.test(name) &&
        expected.includes(name);
      const path = template
        .replace("{id}", (!spared && ids[template.split("/")[2]]) || "none")
        .replace("{messageId}", messageId)
        .replace(/\{(partId|approvalId|revisionId|commentId|token)}/, "none");
      if (name === "signOut") headers = await headersFor(who);
      const { status } = await send(headers, method, path, bodies[name]);
      expect(status, `${who}: ${name}`).toBeLessThan(500);
      if (status !== 401 && status !== 403) admitted.push(name);
      else expect.soft(status, `${who}: ${name}`).toBe(who === "signed out" ? 401 : 403);
    }
    expect.soft(admitted.toSorted(), who).toEqual(expected.toSorted());
  }

  const everything = seen.join("\n") + wheelhouse.output();
  expect(everything).toContain("OPENCODE_SERVER_PASSWORD=[masked]");
  expect(everything).toMatch(/apiKey\W+\[masked\]/);
  for (const secret of [providerKey, agents.connection.password])
    expect(everything.includes(secret)).toBe(false);
});
