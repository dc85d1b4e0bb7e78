import { posix } from "node:path";
import { z } from "zod";
import { isAppError } from "@/lib/contracts/errors";
import { withSlashes } from "../../paths";
import { inLocation } from "../file-routes";
import { getJson, type Transport } from "../transport";
import type { LoadedSetup } from "../workspace";
import { answer } from "./routes";

const text = z.string().optional();
const state = z.object({ status: z.string(), error: text });
const sources = z.array(z.object({ path: text, info: z.record(z.string(), z.unknown()).optional() }));
const servers = answer(z.array(z.object({ name: z.string(), status: state })));
const plugins = answer(
  z.array(z.object({ id: text, source: z.object({ type: z.string(), path: text, target: text }), state })),
);
const skills = answer(z.array(z.object({ id: z.string(), path: z.string() })));
const defaultModel = z.object({ data: z.object({ providerID: z.string(), id: z.string() }).nullish() });

export async function readV2Setup(transport: Transport, directory: string | undefined): Promise<LoadedSetup> {
  const get = <Schema extends z.ZodType>(name: string, schema: Schema) =>
    getJson(transport, `/api/${name}?${inLocation(directory)}`, schema, `its ${name}`);
  // First, since it waits for the directory to be loaded, and the lists do not.
  const model = await get("model/default", defaultModel).catch((error) =>
    isAppError(error, "unreachable") ? Promise.reject(error) : undefined,
  );
  const [listedSkills, config, mcp, loaded] = await Promise.all([
    get("skill", skills),
    get("config", sources),
    get("mcp", servers),
    get("plugin", plugins),
  ]);
  return {
    documents: config.flatMap(({ path, info }) => (info ? { path, settings: info } : [])),
    defaultModel: model?.data ? `${model.data.providerID}/${model.data.id}` : null,
    mcp: mcp.data.map(({ name, status }) => ({ name, ...status })),
    plugins: loaded.data
      .filter(({ source }) => source.type !== "builtin")
      .map(({ id = "", source: { path, target }, state: { error } }) => ({
        name: path ? posix.basename(withSlashes(path)) : (target ?? id),
        path,
        error,
      })),
    tools: null,
    formatters: null,
    skills: listedSkills.data.map(({ id, path }) => ({ name: id, path })),
  };
}
