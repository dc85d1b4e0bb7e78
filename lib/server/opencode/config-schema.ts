import { z } from "zod";
import { getJson, type Transport, unexpectedShape } from "./transport";

const apiSchema = z.object({ components: z.object({ schemas: z.record(z.string(), z.unknown()) }) });
const reference = /"#\/components\/schemas\/([^"]+)"/g;

/** One schema of a server's OpenAPI description, with all that it refers to. Read once. */
export function createSchemaReader(transport: Transport, route: string, root: string): () => Promise<object> {
  let known: object | undefined;
  async function read(): Promise<object> {
    const { schemas } = (await getJson(transport, route, apiSchema, "its API")).components;
    if (!schemas[root]) throw unexpectedShape("its API");
    const names = new Set([root]);
    for (const name of names)
      for (const [, used = ""] of JSON.stringify(schemas[name]).matchAll(reference)) names.add(used);
    const $defs = Object.fromEntries([...names].map((name) => [name, schemas[name]]));
    return JSON.parse(JSON.stringify({ $ref: `#/$defs/${root}`, $defs }).replace(reference, '"#/$$defs/$1"'));
  }
  return async () => (known ??= await read());
}
