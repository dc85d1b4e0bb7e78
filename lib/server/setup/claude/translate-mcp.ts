import { z } from "zod";
import type { Fields } from "@/lib/contracts/definitions/frontmatter";
import { AppError } from "@/lib/contracts/errors";

const texts = z.record(z.string(), z.coerce.string()).optional();
const serverSchema = z.union([
  z.object({ command: z.string(), args: z.array(z.coerce.string()).default([]), env: texts }),
  z.object({ type: z.enum(["http", "sse", "streamable-http"]).optional(), url: z.string(), headers: texts }),
]);

/** One entry of `.mcp.json`, without the key that switches it on. */
export function translateServer(name: string, entry: unknown, notes: string[]): Fields {
  const { data: server } = serverSchema.safeParse(entry);
  if (!server) throw new AppError("invalid", `${name} has neither a command nor an HTTP address.`);
  const translated =
    "command" in server
      ? { type: "local", command: [server.command, ...server.args], environment: server.env }
      : { type: "remote", url: server.url, headers: server.headers };
  const withReferences = (text: string) =>
    text.replace(/\$\{(\w+)(:-[^}]{0,1000})?\}/g, (_, variable: string, fallback?: string) => {
      if (fallback) notes.push(`${name}: opencode has no default for a variable, so set ${variable}.`);
      return `{env:${variable}}`;
    });
  return JSON.parse(
    JSON.stringify(translated, (_, value) => (typeof value === "string" ? withReferences(value) : value)),
  );
}
