import { z } from "zod";
import type { Endpoint } from "@/lib/contracts/endpoint";
import { endpoints } from "@/lib/contracts/endpoints";
import { errorStatus } from "@/lib/contracts/errors";
import manifest from "@/package.json" with { type: "json" };

const errorSchema = z.object({
  error: z.object({ code: z.enum(Object.keys(errorStatus)), message: z.string() }),
});

function jsonSchema(schema: z.ZodType, io: "input" | "output") {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io });
  return rest;
}

const asJson = (schema: object) => ({ "application/json": { schema } });

function describeOperation(
  operationId: string,
  { route, summary, permission, input, output, takesFile }: Endpoint,
) {
  const fields = input && jsonSchema(input, "input");
  const hasBody = !route.startsWith("GET") && !takesFile;
  const inPath = [...route.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const inQuery = Object.entries((!hasBody && fields?.properties) || {}).map(([name, schema]) => ({
    name,
    in: "query",
    required: fields?.required?.includes(name) ?? false,
    schema,
  }));
  return {
    operationId,
    summary,
    "x-permission": permission,
    ...(permission === "public" && { security: [] }),
    parameters: [...inPath, ...inQuery],
    ...(hasBody && fields && { requestBody: { required: true, content: asJson(fields) } }),
    ...(takesFile && { requestBody: { required: true, content: { "application/octet-stream": {} } } }),
    responses: {
      200: { description: "Success", ...(output && { content: asJson(jsonSchema(output, "output")) }) },
      default: { description: "Failure", content: asJson({ $ref: "#/components/schemas/Error" }) },
    },
  };
}

/** From the same schemas that the routes validate with, so it cannot drift. */
export function describeApi(url: string) {
  const paths: Record<string, Record<string, object>> = {};
  for (const [name, endpoint] of Object.entries(endpoints)) {
    const [method = "", path = ""] = endpoint.route.split(" ");
    paths[path] = { ...paths[path], [method.toLowerCase()]: describeOperation(name, endpoint) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Wheelhouse", version: manifest.version },
    servers: [{ url }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: { Error: jsonSchema(errorSchema, "output") },
    },
  };
}
