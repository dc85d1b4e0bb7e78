/**
 * One file for both versions: 1.x calls `server`, and 2.x `setup`. It is written into users' projects as it stands
 * here, and imports nothing but Node's own modules.
 */
export const promptPlugin = String.raw`// Written by Wheelhouse. It records the system prompt last sent, and replaces opencode's own opening with
// the text of a file in ../system-prompts whose "model" pattern matches. Delete this file to stop both.
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const folder = fileURLToPath(new URL("../system-prompts/", import.meta.url));

// Nothing here may ever fail a prompt.
function attempt(step) {
  try {
    return step();
  } catch {}
}

function readReplacement(file) {
  const whole = readFileSync(folder + file, "utf8");
  const [, head = "", text = ""] = /^\uFEFF?---\s*\n([^]*?)\n---([^]*)$/.exec(whole) ?? [];
  return { file, pattern: /^model:\s*["']?([^"'\s]+)/m.exec(head)?.[1], text: text.trim() };
}

// The longest pattern is the most specific.
function findReplacement(model) {
  const matches = (pattern) => new RegExp("^" + pattern.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*") + "$").test(model);
  return (attempt(() => readdirSync(folder).sort()) ?? [])
    .map((file) => file.endsWith(".md") && attempt(() => readReplacement(file)))
    .filter((each) => each?.pattern && each.text && matches(each.pattern))
    .sort((a, b) => b.pattern.length - a.pattern.length)[0];
}

// Returns the opening to send in place of this one, if any. An undefined opening could not be told from the rest.
function handle(model, opening, rest, isAgentsOwn) {
  const replacement = opening === undefined || isAgentsOwn ? undefined : findReplacement(model);
  const untouched = opening === undefined ? "no-boundary" : isAgentsOwn ? "agent-prompt" : "no-match";
  const sent = { at: Date.now(), model, outcome: replacement ? "replaced" : untouched, file: replacement?.file };
  attempt(() => {
    const record = folder + ".sent/";
    mkdirSync(record, { recursive: true, mode: 0o700 });
    writeFileSync(record + ".gitignore", "*\n");
    writeFileSync(record + process.pid, JSON.stringify({ ...sent, opening: replacement?.text ?? opening ?? "", rest }));
    renameSync(record + process.pid, record + "last.json");
  });
  return replacement?.text;
}

export default {
  id: "wheelhouse-prompt",

  async server() {
    let agents = {};
    return {
      config: async (config) => void (agents = config.agent ?? {}),
      "experimental.chat.system.transform": async ({ sessionID, model }, { system }) =>
        attempt(() => {
          if (!sessionID || /^You are a (title generator|context summarization)/.test(system[0])) return;
          const boundary = system[0].indexOf("\nYou are powered by the model named ");
          const opening = boundary < 0 ? undefined : system[0].slice(0, boundary);
          const rest = system[0].slice(Math.max(boundary, 0));
          const own = Object.values(agents).flatMap((agent) => agent?.prompt || []);
          const isAgentsOwn = [...own, "You are a file search specialist"].some((prompt) => opening?.startsWith(prompt));
          const text = handle(model.providerID + "/" + model.id, opening, [rest, ...system.slice(1)], isAgentsOwn);
          if (text) system[0] = text + rest;
        }),
    };
  },

  async setup(context) {
    // opencode 1 calls this too, without sessions.
    await context.session?.hook("context", async ({ agent, model, system }) => {
      const agents = await context.agent.list().catch(() => undefined);
      attempt(() => {
        const texts = system.map((part) => part.text);
        const boundary = texts.findIndex((text) => text.startsWith("# Your Model"));
        const opening = boundary < 1 || !agents ? undefined : texts.slice(0, boundary).join("\n");
        const isAgentsOwn = Boolean(agents?.data.find(({ id }) => id === agent)?.system);
        const rest = opening === undefined ? texts : texts.slice(boundary);
        const text = handle(model.providerID + "/" + model.id, opening, rest, isAgentsOwn);
        if (text) system.splice(0, boundary, { ...system[0], text });
      });
    });
  },
};
`;
