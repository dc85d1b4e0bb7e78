import { z } from "zod";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { effects } from "@/lib/contracts/rules";
import { createSchemaReader } from "../config-schema";
import { createFileReader, inLocation, succeeds } from "../file-routes";
import { getJson, type Transport, unexpectedShape } from "../transport";
import { builtInAgents, type Files, filesFound, type Loaded, type Workspace } from "../workspace";
import { readV2Setup } from "./read-setup";
import { answer } from "./routes";

const cannotRemove = "This opencode 2 is reached over the network, where it cannot rename or delete files.";
const builtInCommands = ["init", "review", "goal", "schedule"];

const description = z.string().optional();
const modelId = z.object({ providerID: z.string(), id: z.string() });

const agentSchema = z
  .object({
    id: z.string(),
    description,
    system: z.string().default(""),
    mode: z.string(),
    hidden: z.boolean().optional(),
    color: z.string().optional(),
    steps: z.number().optional(),
    model: modelId.extend({ variant: z.string().optional() }).optional(),
    request: z.object({ body: z.record(z.string(), z.unknown()) }),
    permissions: z.array(z.object({ action: z.string(), resource: z.string(), effect: z.enum(effects) })),
  })
  .transform(
    ({ id, system, model, request, permissions, ...same }): Loaded => ({
      ...same,
      kind: "agent",
      name: id,
      body: system,
      model: model && `${model.providerID}/${model.id}`,
      variant: model?.variant,
      options: request.body,
      rules: permissions.map(({ resource, ...rule }) => ({ ...rule, pattern: resource })),
      isBuiltIn: builtInAgents.includes(id),
    }),
  );

const commandSchema = z.object({ name: z.string(), description }).transform((command): Loaded => {
  return {
    ...command,
    kind: "command",
    body: undefined,
    rules: [],
    isBuiltIn: builtInCommands.includes(command.name),
  };
});

const skillSchema = z
  .object({ id: z.string(), description, path: z.string(), content: z.string() })
  .transform(({ id, description, path, content }): Loaded => {
    return {
      kind: "skill",
      name: id,
      description,
      body: content,
      rules: [],
      isBuiltIn: path.startsWith("/builtin/"),
    };
  });

const modelSchema = modelId
  .extend({
    variants: z.array(z.object({ id: z.string() })).default([]),
    limit: z.object({ context: z.number() }).optional(),
  })
  .transform(({ providerID, id, variants, limit }) => ({
    id: `${providerID}/${id}`,
    variants: variants.map((each) => each.id),
    context: limit?.context || null,
  }));

const foundSchema = answer(z.array(z.object({ path: z.string() })));
const sourcesSchema = z.array(z.object({ type: z.string(), path: z.string().optional() }));

/** No route names it, but the plan agent has a rule for a folder in it. */
function findHome(agents: Loaded[]): string {
  const patterns = agents.find(({ name }) => name === "plan")?.rules.map(({ pattern }) => pattern) ?? [];
  return patterns.map((pattern) => /^(.{2,}).\.opencode.plan.\*$/.exec(pattern)?.[1]).find(Boolean) ?? "~";
}

export function createV2Workspace(transport: Transport): Workspace {
  function filesIn(directory: string): Files {
    const { list, read, find } = createFileReader(transport, directory);
    // Reading below a file is an error of its own, even where a link to it leaves the directory.
    const leadsToFile = (path: string) =>
      read(`${path}/-`).then(
        () => true,
        (error) => !isAppError(error, "not_found"),
      );
    const refuse = () => Promise.reject(new AppError("invalid", cannotRemove));
    return {
      list,
      read,
      find: (path) =>
        find(path, async (unlisted) => (await leadsToFile(unlisted)) || succeeds(list(unlisted))),
      readLimits: async () => ({ cannotSave: null, cannotRemove }),
      async write(path, body) {
        const route = `/api/experimental/fs/write?${inLocation(directory, { path })}`;
        await transport.send(route, { method: "POST", body, contentType: "application/octet-stream" });
      },
      move: refuse,
      remove: refuse,
    };
  }

  return {
    dialect: 2,
    filesIn,

    async findGlobalDirectory() {
      const sources = await getJson(transport, "/api/config", sourcesSchema, "its config");
      const path = sources.find(({ type }) => type === "directory")?.path;
      if (!path) throw unexpectedShape("its config");
      return path;
    },

    readSetup: (directory) => readV2Setup(transport, directory),
    readConfigSchema: createSchemaReader(transport, "/openapi.json", "Config.InfoEncoded"),

    async findFiles(directory, query) {
      const route = `/api/fs/find?${inLocation(directory, { query, type: "file", limit: `${filesFound}` })}`;
      return (await getJson(transport, route, foundSchema, "its files")).data.map(({ path }) => path);
    },

    async readCatalogue(directory) {
      async function list<Item extends z.ZodType>(name: string, item: Item) {
        const route = `/api/${name}?${inLocation(directory)}`;
        return (await getJson(transport, route, answer(z.array(item)), `its ${name}s`)).data;
      }
      // This waits for the directory to load. Until then its commands and skills are listed only in part.
      const agents = await list("agent", agentSchema);
      const [commands, skills, models] = await Promise.all([
        list("command", commandSchema),
        list("skill", skillSchema),
        list("model", modelSchema),
      ]);
      return { definitions: [...agents, ...commands, ...skills], models, home: findHome(agents) };
    },
  };
}
