import { beforeEach, expect, test, vi } from "vitest";
import { auditQuerySchema } from "@/lib/contracts/audit";
import { dayMs } from "@/lib/contracts/days";
import type { Actor } from "@/lib/contracts/roles";
import { enrol, password, tokenIn } from "@/lib/testing/enrol";
import { addIdleServer, archive, call, remoteSession } from "@/lib/testing/made-up-sessions";
import { onEachEngine, openApp, suiteScratch, type TestApp } from "@/lib/testing/runtime";
import { identify } from "../accounts/identify";
import { join } from "../accounts/join";
import { createResetLink } from "../accounts/links";
import { changePassword, signIn } from "../accounts/sign-in";
import { createToken, listTokens, revokeToken } from "../accounts/tokens";
import { storeRequest } from "../archive/store-requests";
import { findSession } from "../archive/store-sessions";
import { exportAudit } from "../audit/export-audit";
import { listAudit } from "../audit/read-audit";
import { recordAudit } from "../audit/record-audit";
import { requestIdOf } from "../ids";
import { openStream } from "../live/open-stream";
import { listProjects } from "../projects/list-projects";
import { removeServer } from "../servers/manage-servers";
import { shareServer } from "../servers/share-server";
import { invite, withdrawInvite } from "./invites";
import { editPerson, signOutEverywhere } from "./people";

const bearer = ({ secret }) => new Headers({ authorization: `Bearer ${secret}` });
const refused = (promise, code) => expect(promise).rejects.toMatchObject({ code });

onEachEngine("people and access", (engine) => {
  const scratch = suiteScratch();
  let app: TestApp;
  let boss: { actor: Actor };
  const audit = async (query = {}) => (await listAudit(boss, auditQuerySchema.parse(query))).items;

  async function later(ms, action) {
    vi.setSystemTime(Date.now() + ms);
    await action().finally(() => vi.useRealTimers());
  }

  beforeEach(async () => {
    await app?.close();
    app = await openApp(scratch, engine);
    boss = await enrol(app, "admin");
  });

  test("an invitation works once, for its own address and role, and not when late, replaced or withdrawn", async () => {
    const use = ({ url }) =>
      join(app, { token: tokenIn(url), name: "New", email: "other@example.com", password });
    const inviteNew = () => invite(boss, { email: "new@example.com", role: "viewer" });
    const [replaced, withdrawn] = [await inviteNew(), await inviteNew()];
    await withdrawInvite(boss, withdrawn.id);
    const open = await inviteNew();
    for (const dead of [replaced, withdrawn]) await refused(use(dead), "forbidden");
    await later(7 * dayMs + 1, () => refused(use(open), "forbidden"));

    expect(await use(open)).toBe("new@example.com");
    await refused(use(open), "forbidden");
    await refused(inviteNew(), "conflict");
    expect((await audit({ action: "account.create" }))[0].detail).toMatchObject({
      email: "new@example.com",
      role: "viewer",
    });
  });

  test("the last admin stays, also when two step down at once", async () => {
    await refused(editPerson(boss, boss.actor.id, { role: "member" }), "conflict");
    await refused(editPerson(boss, boss.actor.id, { active: false }), "conflict");
    expect(await audit({ action: "person.edit" })).toEqual([]);

    const second = await enrol(app, "member");
    await refused(editPerson(second, second.actor.id, { role: "admin" }), "forbidden");
    await editPerson(boss, second.actor.id, { role: "admin" });
    const results = await Promise.allSettled(
      [boss, second].map(({ actor }) => editPerson(boss, actor.id, { active: false })),
    );
    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  });

  test("an admin who steps down cannot come back through their own invitation", async () => {
    const { url } = await invite(boss, { email: "again@example.com", role: "admin" });
    await editPerson(boss, (await enrol(app, "member")).actor.id, { role: "admin" });
    await editPerson(boss, boss.actor.id, { role: "viewer" });
    await refused(join(app, { token: tokenIn(url), name: "Again", password }), "forbidden");
  });

  test("deactivating, and signing out everywhere, end sign-ins and tokens", async () => {
    const member = await enrol(app, "member");
    const token = await createToken(member, { name: "Script", access: "full", days: 1 });
    await refused(signOutEverywhere(member, boss.actor.id), "forbidden");
    await signOutEverywhere(boss, member.actor.id);
    expect([await identify(app, member.headers), await identify(app, bearer(token))]).toEqual([
      undefined,
      undefined,
    ]);

    await editPerson(boss, member.actor.id, { active: false });
    await expect(signIn(app, { email: member.email, password })).rejects.toThrow("deactivated");
    await editPerson(boss, member.actor.id, { active: true });
    expect(await signIn(app, { email: member.email, password })).not.toEqual([]);
  });

  test("a token is stored hashed, follows its owner's role, makes no tokens, and ends when expired or revoked", async () => {
    const member = await enrol(app, "member");
    const token = await createToken(member, { name: "Script", access: "full", days: 2 });
    const stored = await Promise.all(
      ["tokens", "audit"].map((table) => app.db.selectFrom(table).selectAll().execute()),
    );
    expect(JSON.stringify([stored, await listTokens(member, { limit: 5 })])).not.toContain(token.secret);
    expect(app.masker.text(token.secret)).toBe("[masked]");

    await editPerson(boss, member.actor.id, { role: "viewer" });
    const actor = await identify(app, bearer(token));
    expect(actor).toMatchObject({ id: member.actor.id, role: "viewer" });
    await refused(createToken(app.as(actor), { name: "Longer", access: "full", days: 365 }), "forbidden");
    await later(2 * dayMs + 1, async () => expect(await identify(app, bearer(token))).toBeUndefined());

    await refused(revokeToken(boss, token.id), "not_found");
    await revokeToken(member, token.id);
    expect(await identify(app, bearer(token))).toBeUndefined();
  });

  test("a new password, by choice or by reset link, ends the old one and its sign-ins", async () => {
    await refused(changePassword(boss, { current: "wrong", password: "the second password" }), "invalid");
    await changePassword(boss, { current: password, password: "the second password" });
    expect(await identify(app, boss.headers)).toBeUndefined();

    const token = tokenIn(await createResetLink(app, boss.email));
    await join(app, { token, password: "the third password" });
    await refused(join(app, { token, password }), "forbidden");
    await refused(signIn(app, { email: boss.email, password: "the second password" }), "unauthenticated");
    expect(await signIn(app, { email: boss.email, password: "the third password" })).not.toEqual([]);
  });

  test("an open stream stops carrying a server the moment access is lost, and closes on deactivation", async () => {
    const [member, serverId] = [await enrol(app, "member"), await addIdleServer(app)];
    const stream = openStream(member, {
      watch: "root",
      signal: app.closing,
      identify: () => identify(app, member.headers),
    });
    let received = "";
    const closed = stream.pipeThrough(new TextDecoderStream()).pipeTo(
      new WritableStream({
        write(chunk) {
          received += chunk;
        },
      }),
    );
    const say = (text) =>
      app.bus.publish({
        type: "text",
        serverId,
        rootId: "root",
        sessionId: "root",
        messageId: "m",
        partId: "p",
        offset: 0,
        text,
      });

    say("while allowed");
    await expect.poll(() => received).toContain("while allowed");
    await shareServer(boss, serverId, { everyone: "nothing", people: [] });
    say("after narrowing");
    await expect.poll(() => received).toContain("your-access");
    await editPerson(boss, member.actor.id, { active: false });
    await closed;
    expect(received).not.toContain("after narrowing");
  });

  test("a personal server's text, name and folders reach an admin only once its owner shares it", async () => {
    const member = await enrol(app, "member");
    const [personal, team] = [
      await addIdleServer(app, { kind: "personal", ownerId: member.actor.id, localKey: null }),
      await addIdleServer(app),
    ];
    const clone = (path) => remoteSession("s", { directory: path, repository: { id: "same", path } });
    await archive(app, personal, clone("/private"), [call("m", 1, 1)]);
    await archive(app, team, clone("/storefront"));
    const content = { kind: "permission", action: "bash", summary: "cat private.txt" };
    await storeRequest(app, await findSession(app.db, personal, "s"), {
      id: "r",
      session: { id: "s" },
      call: null,
      content,
    });
    await recordAudit(app.db, member.actor, {
      action: "request.decide",
      serverId: personal,
      detail: { requestId: requestIdOf(personal, "r") },
    });

    async function seenByAdmin() {
      let exported = "";
      for await (const chunk of exportAudit(boss, { format: "csv", tz: "UTC" })) exported += chunk;
      return [
        JSON.stringify(await audit()),
        exported,
        JSON.stringify(await listProjects(boss, { limit: 5 })),
      ].map((text) => text.includes("private"));
    }
    const sharing = { everyone: "nothing", people: [{ id: boss.actor.id, mayAct: false }] };
    expect(await seenByAdmin()).toEqual([false, false, false]);
    await refused(shareServer(boss, personal, sharing), "not_found");
    await shareServer(member, personal, sharing);
    expect(await seenByAdmin()).toEqual([true, true, true]);
    await refused(shareServer(boss, personal, { ...sharing, everyone: "acts" }), "forbidden");
  });

  test("signing out everywhere also ends open invitations and reset links", async () => {
    const links = [
      (await invite(boss, { email: "new@example.com", role: "admin" })).url,
      await createResetLink(app, boss.email),
    ];
    await signOutEverywhere(boss, boss.actor.id);
    for (const url of links)
      await refused(join(app, { token: tokenIn(url), name: "New", password }), "forbidden");
  });

  test("a personal server can always be closed: once removed, by a demoted owner, and by deactivating them", async () => {
    const owner = await enrol(app, "viewer");
    const id = await addIdleServer(app, { kind: "personal", ownerId: owner.actor.id, localKey: null });
    await archive(app, id, remoteSession("s"));
    await removeServer(owner, id);
    const adminSees = async () => (await listProjects(boss, { limit: 5 })).items.length > 0;
    for (const everyone of ["acts", "nothing", "sees"]) {
      await shareServer(owner, id, { everyone, people: [] });
      expect(await adminSees()).toBe(everyone !== "nothing");
    }
    await editPerson(boss, owner.actor.id, { active: false });
    expect(await adminSees()).toBe(false);
  });

  test("the audit log is filtered, exported whole with text as text, and cannot be changed", async () => {
    const viewer = await enrol(app, "viewer", "=HYPERLINK(1)");
    await refused(signIn(app, { email: viewer.email, password: "wrong" }), "unauthenticated");
    await refused(listAudit(viewer, { limit: 5, tz: "UTC" }), "forbidden");
    const actions = (await audit({ person: viewer.actor.id })).map(({ action }) => action);
    expect(actions).toEqual(["account.sign-in-failed", "account.sign-in", "account.create"]);
    expect(await audit({ to: "2020-01-01" })).toEqual([]);
    expect(await audit({ from: "2020-01-01", to: "9999-12-31", action: "account.sign-in" })).toHaveLength(2);

    for (let count = 0; count < 600; count++)
      await recordAudit(app.db, viewer.actor, { action: "session.stop" });
    const exported = { csv: "", json: "" };
    for (const format of ["csv", "json"]) {
      for await (const chunk of exportAudit(boss, { format, action: "session.stop", tz: "UTC" }))
        exported[format] += chunk;
    }
    expect(new Set(JSON.parse(exported.json).map(({ id }) => id)).size).toBe(600);
    expect(exported.csv.match(/,"'=HYPERLINK\(1\)",/g)).toHaveLength(600);

    await expect(app.db.deleteFrom("audit").execute()).rejects.toThrow("append-only");
    await expect(app.db.updateTable("audit").set({ actorName: "Nobody" }).execute()).rejects.toThrow(
      "append-only",
    );
  });
});
