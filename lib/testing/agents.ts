import type { Dialect } from "@/lib/contracts/dialect";
import type { ConfigChange } from "@/lib/demo/offline-home";
import { createRepository } from "@/lib/demo/repository";
import { type Sandbox, startSandbox } from "@/lib/demo/sandbox";
import { type ScriptedModel, type Step, startScriptedModel } from "@/lib/demo/scripted-model";
import { newId } from "@/lib/server/ids";
import type { Scratch } from "./scratch";

export type Agents = Awaited<ReturnType<typeof withAgents>>;

export async function startModel(scratch: Scratch): Promise<ScriptedModel> {
  const model = await startScriptedModel();
  scratch.defer(model.close);
  return model;
}

/** Adds a repository to work in, and short ways to set agents going. */
export async function withAgents(scratch: Scratch, model: ScriptedModel, sandbox: Sandbox) {
  scratch.defer(sandbox.stop);
  const { dialect, driver } = sandbox;
  const project = await createRepository(scratch.directory("shop"), `shop-${newId()}`);

  /** A prompt of its own, which the model answers with these steps. */
  function promptFor(steps: Step[]): string {
    const prompt = `Task ${newId()}`;
    model.script(prompt, steps);
    return prompt;
  }

  return {
    ...sandbox,
    model,
    project,
    promptFor,
    async run(steps: Step[], options: { directory?: string; title?: string | null } = {}) {
      const prompt = promptFor(steps);
      const title = options.title === null ? undefined : (options.title ?? prompt);
      const id = await driver.createSession(options.directory ?? project, title);
      await driver.prompt(id, prompt);
      return { id, prompt };
    },
    abort: (id: string) => driver.session("POST", id, dialect === 1 ? "/abort" : "/interrupt", {}),
    remove: (id: string) => driver.session("DELETE", id),
    fork: async (id: string) => (await driver.session<{ id: string }>("POST", id, "/fork", {})).id,
    revert: (id: string, messageID: string) =>
      driver.session("POST", id, dialect === 1 ? "/revert" : "/revert/stage", { messageID }),
    compact: (id: string) =>
      dialect === 1
        ? driver.session("POST", id, "/summarize", { providerID: "scripted", modelID: "m1" })
        : driver.session("POST", id, "/compact", {}),
    attach: (id: string, text: string, name: string, mime: string, base64: string) => {
      const url = `data:${mime};base64,${base64}`;
      return dialect === 1
        ? driver.session("POST", id, "/prompt_async", {
            parts: [
              { type: "text", text },
              { type: "file", mime, filename: name, url },
            ],
          })
        : driver.session("POST", id, "/prompt", { text, files: [{ uri: url, name }] });
    },
    async listPending(id: string): Promise<{ id: string }[]> {
      type Listed = { id: string; sessionID: string }[];
      const listed = await (dialect === 1
        ? driver.call<Listed>("GET", `/permission?directory=${project}`)
        : driver.session<Listed>("GET", id, "/permission"));
      return listed.filter(({ sessionID }) => sessionID === id);
    },
    async isAtWork(id: string): Promise<boolean> {
      const path = dialect === 1 ? `/session/status?directory=${project}` : "/api/session/active";
      return id in (await driver.call<object>("GET", path));
    },
    answerInTerminal: (id: string, requestId: string, decision = "once") =>
      dialect === 1
        ? driver.session("POST", id, `/permissions/${requestId}`, { response: decision })
        : driver.session("POST", id, `/permission/${requestId}/reply`, { decision }),
  };
}

export async function startAgents(
  scratch: Scratch,
  dialect: Dialect,
  config?: ConfigChange,
): Promise<Agents> {
  const model = await startModel(scratch);
  return withAgents(
    scratch,
    model,
    await startSandbox(dialect, scratch.directory("home"), model.baseUrl, config),
  );
}

/** An answer that the test writes piece by piece. */
export function heldText() {
  const { readable, writable } = new TransformStream<string, string>();
  const writer = writable.getWriter();
  return {
    text: readable,
    write: (piece: string) => void writer.write(piece).catch(() => {}),
    end: () => void writer.close().catch(() => {}),
  };
}
