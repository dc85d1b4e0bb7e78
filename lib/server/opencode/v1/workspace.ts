import type * as V1 from "@opencode-ai/sdk/v2/types";
import { AppError } from "@/lib/contracts/errors";
import { directoryKey } from "../../paths";
import { createSchemaReader } from "../config-schema";
import { createFileReader, succeeds } from "../file-routes";
import { isBadRequest, type Transport } from "../transport";
import { builtInAgents, type Files, filesFound, type Loaded, type Workspace } from "../workspace";
import { createClient, inDirectory, strict } from "./client";
import { convertRule } from "./convert-records";
import { renamingPatch, replacingPatch } from "./patches";
import { readV1Setup } from "./read-setup";

const notGit =
  "This opencode 1 is reached over the network, where it can write only inside a git repository.";

/** Unset fields come as null. */
const withoutNulls = <Item extends object>(item: Item) =>
  Object.fromEntries(Object.entries(item).filter(([, value]) => value !== null)) as Item;

function convertAgent(agent: V1.Agent): Loaded {
  const {
    name,
    description,
    mode,
    hidden,
    color,
    steps,
    variant,
    model,
    prompt,
    permission,
    options,
    temperature,
    topP,
  } = withoutNulls(agent);
  // After an agent's own rules, the server allows its folder of long tool outputs once more.
  const isAppended = /tool-output.\*$/.test(permission.at(-1)?.pattern ?? "");
  return {
    ...{ kind: "agent", name, description, mode, hidden, color, steps, variant },
    body: prompt ?? "",
    model: model && [model.providerID, model.modelID].filter(Boolean).join("/"),
    options: { ...options, temperature, top_p: topP },
    rules: permission.slice(0, isAppended ? -1 : undefined).map(convertRule),
    isBuiltIn: builtInAgents.includes(name),
  };
}

function convertCommand(command: V1.Command): Loaded {
  const { name, description, agent, model, subtask, template } = withoutNulls(command);
  const isBuiltIn = name === "init" || name === "review";
  return { kind: "command", name, description, agent, model, subtask, body: template, rules: [], isBuiltIn };
}

export function createV1Workspace(transport: Transport): Workspace {
  const client = createClient(transport);
  const at = (directory: string | undefined) => (directory === undefined ? {} : inDirectory(directory));

  function filesIn(directory: string): Files {
    const { getListing, list, read, find } = createFileReader(transport, directory);

    async function apply(patch: string): Promise<void> {
      await client.vcs.apply({ ...inDirectory(directory), patch }, strict).catch((error) => {
        if (!isBadRequest(error)) throw error;
        const reason = error.message.includes("VcsApplyError")
          ? "git could not apply the change there, perhaps because the file has just changed."
          : "a broken file has taken this project down. Mend it on that machine, and restart opencode.";
        throw new AppError("refused", `opencode wrote nothing: ${reason}`);
      });
    }

    async function listRenamings(from: string, to: string, isFolder: boolean): Promise<string> {
      if (!isFolder) return renamingPatch(from, to);
      const patches = [];
      for (const entry of await list(from))
        patches.push(await listRenamings(`${from}/${entry.name}`, `${to}/${entry.name}`, entry.isFolder));
      return patches.join("");
    }

    return {
      list,
      read,
      // A link that leaves the directory looks like nothing at all, but git writes through no link.
      find: (path) => find(path, (unlisted) => succeeds(unlisted === path ? read(path) : list(unlisted))),
      async readLimits() {
        // From anywhere but the top of a repository, a patch is reported as applied and is not.
        const top = (await getListing("")).location.project?.directory ?? "";
        const reason = directoryKey(top) === directoryKey(directory) ? null : notGit;
        return { cannotSave: reason, cannotRemove: reason };
      },
      write: (path, text, previous) => apply(replacingPatch(path, previous, text)),
      move: async (from, to, isFolder) => apply(await listRenamings(from, to, isFolder)),
      remove: (path, previous) => apply(replacingPatch(path, previous, undefined)),
    };
  }

  return {
    dialect: 1,
    filesIn,
    findGlobalDirectory: async () => (await client.path.get({}, strict)).data.config,

    async readCatalogue(directory) {
      const [agents, commands, skills, providers, paths] = await Promise.all([
        client.app.agents(at(directory), strict),
        client.command.list(at(directory), strict),
        client.app.skills(at(directory), strict),
        client.config.providers(at(directory), strict),
        client.path.get(at(directory), strict),
      ]);
      return {
        definitions: [
          ...agents.data.map(convertAgent),
          ...commands.data.filter(({ source }) => source === "command").map(convertCommand),
          ...skills.data.map(withoutNulls).map(({ name, description, content, location }): Loaded => {
            return {
              kind: "skill",
              name,
              description,
              body: content,
              rules: [],
              isBuiltIn: location === "<built-in>",
            };
          }),
        ],
        models: providers.data.providers.flatMap(({ id: provider, models }) =>
          Object.entries(models).map(([id, { variants, limit }]) => ({
            id: `${provider}/${id}`,
            variants: Object.keys(variants ?? {}),
            context: limit.context || null,
          })),
        ),
        home: paths.data.home,
        // Outside git.
        mentionsFrom: paths.data.worktree === "/" ? "/" : undefined,
      };
    },

    readSetup: (directory) => readV1Setup(client, at(directory)),
    readConfigSchema: createSchemaReader(transport, "/doc", "Config"),

    async findFiles(directory, query) {
      const search = { ...inDirectory(directory), query, type: "file", limit: filesFound } as const;
      return (await client.find.files(search, strict)).data;
    },

    reloading: {
      async listAtWork(directory) {
        return Object.keys((await client.session.status(inDirectory(directory), strict)).data);
      },
      async reload(directory) {
        await (directory
          ? client.instance.dispose(inDirectory(directory), strict)
          : client.global.dispose(strict));
      },
    },
  };
}
