import { resolve } from "node:path";
import type { ToolCall } from "@/lib/demo/scripted-model";
import type { Agents } from "./agents";
import { until } from "./until";

export const stubCommand = `"${process.execPath}" "${resolve("lib/testing/mcp-stub.cjs")}"`;

/** The call that the stub answers, once an agent in this directory can make it. */
export async function greetingOfStub(agents: Agents, directory?: string): Promise<ToolCall> {
  if (agents.dialect === 1) return { name: "stub_greet", input: {} };
  // 2.x offers a server's tools at least 100 ms after it says "connected", and only a prompt shows when.
  await until(async () => {
    const { prompt } = await agents.run([{ text: "Done." }], { directory });
    return (await until(() => agents.model.heard(prompt), "the model's call")).includes("stub.greet");
  }, "the stub's tool");
  return { name: "execute", input: { code: "return await tools.stub.greet({})" } };
}
