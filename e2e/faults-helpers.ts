import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bash } from "@/lib/demo/scripted-model";
import { newId } from "@/lib/server/ids";
import type { Agents } from "@/lib/testing/agents";
import type { Wheelhouse } from "@/lib/testing/wheelhouse-process";
import { expect } from "./fixtures";

export async function follow({ api }: Wheelhouse, connection: object, name = "Build box") {
  const { id } = await api("/servers", "POST", { name, password: "", ...connection });
  const shows = (status: object) => expect.poll(() => api(`/servers/${id}`)).toMatchObject(status);
  return { id, shows };
}

/** Has an agent ask to leave a mark, and waits until opencode lists the request. */
export async function ask(agents: Agents) {
  const mark = `mark-${newId()}`;
  const { id } = await agents.run([{ tools: [bash(`echo ran >> ${mark}`)] }, { text: "Done." }]);
  await expect.poll(() => agents.listPending(id)).toHaveLength(1);
  const file = join(agents.project, mark);
  const marks = () => (existsSync(file) ? readFileSync(file, "utf8") : "");

  async function findIn({ api }: Wheelhouse) {
    const find = async () => (await api("/inbox")).items.find(({ summary }) => summary.includes(mark));
    await expect.poll(find).toBeTruthy();
    return find();
  }
  return {
    id,
    marks,
    findIn,
    async allowIn(wheelhouse: Wheelhouse) {
      await wheelhouse.api(`/inbox/${(await findIn(wheelhouse)).id}/decision`, "POST", { decision: "once" });
      await expect.poll(marks).toBe("ran\n");
    },
  };
}

export const peakMegabytes = ({ pid }: Wheelhouse) =>
  Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
