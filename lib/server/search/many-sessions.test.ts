import { expect, test } from "vitest";
import { searchQuerySchema } from "@/lib/contracts/search";
import { addIdleServer, archive, remoteSession } from "@/lib/testing/made-up-sessions";
import { onEachEngine, openApp, suiteScratch } from "@/lib/testing/runtime";
import { listMessages } from "../sessions/read-messages";
import { search } from "./search";

const count = 2000;
const prompt = (id: string, created: number, text: string) => ({ id, type: "user", time: { created }, text });

async function everyPage(read) {
  const items = [];
  for (let cursor: string | undefined, more = true; more; more = Boolean(cursor)) {
    const page = await read(cursor);
    items.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  }
  return items;
}

onEachEngine("2,000 sessions in several projects", (engine) => {
  const scratch = suiteScratch();

  test("the oldest title and a word in a message are found, and paging reaches every session", async () => {
    const app = await openApp(scratch, engine);
    const serverId = await addIdleServer(app);
    const ids = [];
    for (let number = 0; number < count; number++) {
      // Ten at a time share their moment, so that ties fall on page edges.
      const at = 1_700_000_000_000 + Math.floor(number / 10) * 60_000;
      const fields = {
        title: number === 0 ? "Ancient axolotl" : `Chore ${number}`,
        directory: `/code/app-${number % 7}`,
        createdAt: at,
        updatedAt: at,
      };
      const text = number === 3 ? "Tidy the pangolin module" : "Tidy up";
      ids.push(
        await archive(app, serverId, remoteSession(`ses_${number}`, fields), [prompt("msg_1", at, text)]),
      );
    }
    const find = (q, cursor?) => search(app, searchQuerySchema.parse({ q, cursor, limit: 97 }));

    expect((await find("axolotl")).items).toMatchObject([{ sessionId: ids[0], messageId: null }]);
    expect((await find("pangolin")).items).toMatchObject([
      { sessionId: ids[3], messageId: expect.any(String) },
    ]);
    const hits = await everyPage((cursor) => find("tidy", cursor));
    expect(hits.map(({ sessionId }) => sessionId).sort()).toEqual(ids.toSorted());
    const listed = await everyPage((cursor) => app.sessions({ cursor, limit: 97 }));
    expect(listed.map(({ id }) => id).sort()).toEqual(ids.toSorted());

    // Callers choose message ids, and clocks go back.
    const unordered = [
      prompt("msg_z", 3, "First"),
      prompt("msg_a", 2, "Second"),
      prompt("msg_m", 2, "Third"),
    ];
    const { items } = await listMessages(
      app,
      await archive(app, serverId, remoteSession("ses_odd"), unordered),
      { limit: 40 },
    );
    expect(items.map(({ opencodeId }) => opencodeId)).toEqual(["msg_z", "msg_a", "msg_m"]);
  }, 180_000);
});
