import { Webhook } from "standardwebhooks";
import { beforeEach, describe, expect, test } from "vitest";
import { topics } from "@/lib/contracts/notice-topics";
import { newWebhookSchema } from "@/lib/contracts/notices";
import { bash, task } from "@/lib/demo/scripted-model";
import { enrol } from "@/lib/testing/enrol";
import { fakeSecrets } from "@/lib/testing/fake-secrets";
import { followedServer } from "@/lib/testing/followed-server";
import { startPushReceiver, startReceiver } from "@/lib/testing/receivers";
import { member, onEachEngine } from "@/lib/testing/runtime";
import { newId } from "../ids";
import { decideRequest } from "../inbox/answer-request";
import { editPerson } from "../people/people";
import type { Context } from "../runtime";
import { shareServer } from "../servers/share-server";
import { saveChoice } from "./choices";
import { addDevice, listDevices, testDevice } from "./devices";
import { addWebhook, listWebhooks, testWebhook } from "./webhooks";

const page = { limit: 50 };

onEachEngine("notices", (engine) => {
  describe.each([1, 2])("about a real opencode %i", (dialect) => {
    const world = followedServer(dialect, engine);
    const enrolAdmin = () => enrol(world.app, "admin", "Admin", `${newId()}@example.com`);
    const queued = () => world.app.db.selectFrom("deliveries").selectAll().execute();
    const allSent = () => expect.poll(queued).toEqual([]);
    const share = (everyone) =>
      shareServer(world.app, world.serverId, { everyone, people: [{ id: boss.actor.id, mayAct: true }] });
    let boss: Context;

    async function hook(fields = {}, statuses?) {
      const { url, deliveries } = await startReceiver(world.scratch, statuses);
      const { id, secret } = await addWebhook(
        boss,
        newWebhookSchema.parse({ name: "Hook", url: `${url}/private-path`, topics, ...fields }),
      );
      const verified = () => deliveries.map(({ body, headers }) => new Webhook(secret).verify(body, headers));
      return { id, deliveries, verified };
    }

    async function device(person, statuses?) {
      const receiver = await startPushReceiver(world.scratch, statuses);
      return { ...receiver, ...(await addDevice(person, { name: "Phone", ...receiver.subscription })) };
    }

    async function ask(command = "echo hello", title?) {
      const { id } = await world.agents.run([{ tools: [bash(command)] }], { title });
      return world.requestOf(id);
    }

    beforeEach(async () => {
      await world.server.reaches("live");
      await world.app.db.deleteFrom("channels").execute();
      boss = await enrolAdmin();
      await share("acts");
    });

    test("a webhook hears once of a request, a finish and a failure, signed and masked, and not of a subagent's end or a stop", async () => {
      const { verified } = await hook();
      const heard = (count) => expect.poll(verified).toHaveLength(count);
      const { agents } = world;
      const child = agents.promptFor([{ tools: [bash(`echo ${fakeSecrets.github}`)] }]);
      const request = await world.requestOf(
        (await agents.run([{ tools: [task("Help", child)] }], { title: "Root" })).id,
      );
      await heard(1);
      await allSent();
      await world.restartWheelhouse();
      await decideRequest(world.app, request.id, { decision: "once" });
      await heard(2);
      const stopped = await agents.run([{ tools: [bash("true")] }]);
      await heard(3);
      await agents.abort(stopped.id);
      await agents.run([{ fail: { status: 400, message: "No such model" } }], { title: "Broken" });
      await heard(4);
      await allSent();

      expect(verified()).toMatchObject([
        {
          type: "request.waiting",
          data: {
            title: "Run a command: Root",
            url: `http://127.0.0.1:4700/inbox/${request.id}`,
            request: { summary: "echo [masked]", risks: ["credentials"] },
          },
        },
        { type: "session.finished", data: { title: "Finished: Root" } },
        { type: "request.waiting" },
        { type: "session.failed", data: { title: "Failed: Broken" } },
      ]);
    });

    // Nothing below depends on the version.
    if (dialect !== 2) return;

    test("a failed delivery is retried under the same id, across a restart; a refusal or a redirect is not", async () => {
      const [busy, refusing, moved] = [await hook({}, [503]), await hook({}, [400]), await hook({}, [307])];
      await ask();
      await expect
        .poll(async () => (await listWebhooks(boss, page)).items.map(({ problem }) => problem))
        .toEqual([503, 400, 307].map((status) => expect.stringContaining(`${status}`)));
      await world.restartWheelhouse();
      await allSent();
      expect([busy, refusing, moved].map(({ verified }) => verified().length)).toEqual([2, 1, 1]);
      expect(new Set(busy.deliveries.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
      const { items } = await listWebhooks(world.app, page);
      expect(items[0].problem).toBe(null);
      expect(JSON.stringify(items)).not.toMatch(/private-path|whsec_/);
    });

    test("a webhook that answers 410 hears nothing more until it is tested", async () => {
      const { id, verified } = await hook({}, [410]);
      const witness = await hook();
      for (const count of [1, 2]) {
        await ask();
        await expect.poll(witness.verified).toHaveLength(count);
        await allSent();
      }
      expect(verified()).toHaveLength(1);
      await testWebhook(boss, id);
      await ask();
      await expect.poll(verified).toHaveLength(3);
    });

    test("in Slack's format a session's words cannot mention or link", async () => {
      const { verified } = await hook({ format: "slack" });
      await ask("echo '<!channel> \u202e'", "<!here> & <http://x.test|y>");
      await expect
        .poll(verified)
        .toMatchObject([{ text: "Run a command: &lt;!here&gt; &amp; &lt;http://x.test|y&gt;" }]);
      expect(verified()[0].blocks[0].elements[1]).toEqual({
        type: "rich_text_preformatted",
        elements: [{ type: "text", text: "echo '<!channel> ‹U+202E›'\n⚠ Has invisible characters" }],
      });
    });

    test("a webhook hears of a private server only if it was asked to, and of nothing once its author is no admin", async () => {
      const [plain, withPrivate] = [await hook(), await hook({ includePrivate: true })];
      await share("nothing");
      await world.agents.run([{ tools: [bash("echo private")] }]);
      await expect.poll(withPrivate.verified).toHaveLength(1);
      await allSent();
      await share("acts");
      const witness = await device(await enrolAdmin());
      await editPerson(world.app, boss.actor.id, { role: "member" });
      await ask();
      await expect.poll(witness.shown).toHaveLength(1);
      await allSent();
      expect([plain.verified().length, withPrivate.verified().length]).toEqual([0, 1]);
    });

    test("a webhook never passes on someone else's personal server, though its author was let in", async () => {
      const { verified } = await hook({ includePrivate: true });
      const witness = await device(boss);
      await share("nothing");
      const own = (kind, ownerId) => world.app.db.updateTable("servers").set({ kind, ownerId }).execute();
      await own("personal", "someone");
      await world.agents.run([{ tools: [bash("echo theirs")] }]);
      await expect.poll(witness.shown).toHaveLength(1);
      await allSent();
      await own("team", null);
      expect(verified()).toEqual([]);
    });

    test("a push goes encrypted to those who chose it and may answer, and an ended subscription is dropped", async () => {
      const [muted, uninterested, demoted] = [await enrolAdmin(), await enrolAdmin(), await enrolAdmin()];
      const silent = [await device(muted), await device(uninterested), await device(demoted)];
      await saveChoice(muted, { topics, mutedServers: [world.serverId] });
      await saveChoice(uninterested, { topics: ["session.failed"], mutedServers: [] });
      await editPerson(world.app, demoted.actor.id, { role: "viewer" });
      const phone = await device(boss);
      await device(boss, [410]);

      const request = await ask(`echo ${"长".repeat(5000)}`, "题".repeat(500));
      await expect
        .poll(phone.shown)
        .toMatchObject([{ path: `/inbox/${request.id}`, body: expect.stringMatching(/^echo 长+…$/) }]);
      await allSent();
      const [{ body, headers }] = phone.deliveries;
      expect(body.length).toBeLessThanOrEqual(4096);
      expect(headers.authorization).toContain(`k=${world.app.pushKeys.publicKey}`);
      expect(silent.flatMap(({ shown }) => shown())).toEqual([]);
      expect((await listDevices(boss, page)).items).toMatchObject([{ id: phone.id }]);
    });

    test("a test says what went wrong, and a member can neither add a webhook nor push to an address of their choosing", async () => {
      await expect(testWebhook(boss, (await hook({}, [404])).id)).rejects.toThrow("status 404");
      const phone = await device(boss);
      await testDevice(boss, phone.id);
      expect(phone.shown()).toMatchObject([{ title: "A test from Wheelhouse" }]);
      boss = world.app.as(member);
      await expect(testDevice(boss, phone.id)).rejects.toMatchObject({ code: "not_found" });
      await expect(hook()).rejects.toMatchObject({ code: "forbidden" });
      await expect(device(boss)).rejects.toThrow("Only an admin");
    });
  });
});
