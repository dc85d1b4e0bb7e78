import pLimit from "p-limit";
import type { Sandbox } from "@/lib/demo/sandbox";

/** The floor for any sync: fetch and parse every message, four sessions at a time, and keep nothing. */
export async function bareDownload(
  { dialect, connection, driver }: Sandbox,
  extraHeaders = {},
): Promise<void> {
  const headers = { authorization: `Basic ${btoa(`opencode:${connection.password}`)}`, ...extraHeaders };
  const get = async (path: string) => (await fetch(connection.url + path, { headers })).json();

  async function downloadV1({ id }: { id: string }): Promise<void> {
    await get(`/session/${id}/message`);
  }

  async function downloadV2({ id }: { id: string }, cursor = ""): Promise<void> {
    const page = await get(`/api/session/${id}/message?limit=200${cursor && `&cursor=${cursor}`}`);
    if (page.data.length === 200) await downloadV2({ id }, page.cursor.next);
  }

  const list = `${dialect === 1 ? "/experimental/session" : "/api/session"}?limit=1000000`;
  const sessions = await driver.call<{ id: string }[]>("GET", list);
  await pLimit(4).map(sessions, (session) => (dialect === 1 ? downloadV1(session) : downloadV2(session)));
}
