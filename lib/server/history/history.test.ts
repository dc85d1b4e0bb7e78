import { text } from "node:stream/consumers";
import { beforeEach, describe, expect, test } from "vitest";
import { historyQuerySchema } from "@/lib/contracts/history";
import { bash } from "@/lib/demo/scripted-model";
import { followedServer } from "@/lib/testing/followed-server";
import { member, onEachEngine } from "@/lib/testing/runtime";
import { decideRequest } from "../inbox/answer-request";
import { getRequest } from "../inbox/read-requests";
import { shareServer } from "../servers/share-server";
import { exportHistory } from "./export-history";
import { listHistory } from "./read-history";
import { summariseHistory } from "./summarise-history";

onEachEngine("the history", (engine) => {
  describe.each([1, 2])("of a real opencode %i, after restarts and deletes", (dialect) => {
    const world = followedServer(dialect, engine);
    const filter = (fields = {}) => historyQuerySchema.parse(fields);
    const summaries = async (fields?, context = world.app) =>
      (await listHistory(context, filter(fields))).items.map(({ summary }) => summary);

    async function makeHistory() {
      await world.server.reaches("live");
      const answers = {
        "ls -a": (request) => decideRequest(world.app, request.id, { decision: "once" }),
        "ls -l": (request) =>
          decideRequest(world.app.as(member), request.id, { decision: "reject", message: "=1+1" }),
        pwd: (request, id) => world.agents.answerInTerminal(id, request.opencodeId),
      };
      for (const [command, answer] of Object.entries(answers)) {
        const { id } = await world.agents.run([{ tools: [bash(command)] }]);
        const request = await world.requestOf(id);
        await answer(request, id);
        await world.settled(id, 2);
        await expect.poll(async () => (await getRequest(world.app, request.id)).final).toBe(true);
        await world.agents.remove(id);
      }
      await world.agents.stop();
      await world.restartWheelhouse("offline");
    }

    // Once, but not in `beforeAll`, where nothing can be polled.
    let made: Promise<void>;
    beforeEach(() => (made ??= makeHistory()));

    test("exports who decided what and why, with text kept as text", async () => {
      const csv = await text(exportHistory(world.app, { ...filter(), format: "csv" }));
      expect(csv.trim().split("\n").slice(1)).toEqual([
        expect.stringContaining('"Answered elsewhere: allowed",,,"bash","pwd",'),
        expect.stringContaining(`"Rejected by Member","Member","'=1+1","bash","ls -l",`),
        expect.stringContaining('"Allowed once by Admin","Admin",,"bash","ls -a",'),
      ]);
    });

    test("filters, and pages", async () => {
      expect(await summaries({ person: member.id })).toEqual(["ls -l"]);
      expect(await summaries({ outcome: "allowed" })).toEqual(["ls -a"]);
      expect(await summaries({ to: "2020-01-01" })).toEqual([]);
      const { nextCursor } = await listHistory(world.app, filter({ limit: 2 }));
      expect(await summaries({ cursor: nextCursor })).toEqual(["ls -a"]);
    });

    test("sums up the waits of what people answered, and finds what repeats", async () => {
      const [, ...byPeople] = (await listHistory(world.app, filter())).items;
      const [short, long] = byPeople.map(({ waitedMs }) => waitedMs).sort((a, b) => a - b);
      expect(await summariseHistory(world.app, filter())).toMatchObject({
        requests: 3,
        byPeople: 2,
        medianWaitMs: short,
        p95WaitMs: long,
        totalWaitMs: short + long,
        repeated: [{ patterns: ["ls *"], requests: 2, allowed: 1, rejected: 1, rule: true }],
      });
    });

    test("shows nothing of a server to someone who may not see it", async () => {
      await shareServer(world.app, world.serverId, { everyone: "nothing", people: [] });
      const outsider = world.app.as(member);
      expect(await summaries({}, outsider)).toEqual([]);
      expect(await summariseHistory(outsider, filter())).toMatchObject({
        requests: 0,
        people: [],
        repeated: [],
      });
    });
  });
});
