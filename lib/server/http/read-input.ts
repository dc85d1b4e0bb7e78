import type { z } from "zod";
import type { Endpoint } from "@/lib/contracts/endpoint";
import { AppError } from "@/lib/contracts/errors";
import { formatBytes } from "@/lib/contracts/format";
import { checkJsonLimits } from "@/lib/contracts/json-limits";

const usualBodyBytes = 256 * 1024;
const maxBodyValues = 50_000;

export async function readBytes(
  request: Request,
  { maxBodyBytes = usualBodyBytes }: Endpoint,
): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Cancelling would drop the connection before the refusal is sent.
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > maxBodyBytes)
      throw new AppError("too_large", `The body is larger than ${formatBytes(maxBodyBytes)}.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function parseBody(bytes: Buffer): unknown {
  const json = new TextDecoder().decode(bytes);
  checkJsonLimits(json, maxBodyValues);
  try {
    return json === "" ? {} : JSON.parse(json);
  } catch {
    throw new AppError("bad_request", "The body is not valid JSON.");
  }
}

function describeIssue({ path, message }: z.core.$ZodIssue): string {
  const field = path.join(".") || "The input";
  // Our own messages continue a sentence; zod's begin one.
  return /^[a-z]/.test(message)
    ? `${field} ${message}.`
    : `${field} is not valid: ${message.replace(/^(Invalid|Too) \w+: /, "")}.`;
}

export async function readInput(schema: z.ZodType, request: Request, endpoint: Endpoint): Promise<unknown> {
  const query = [...new URL(request.url).searchParams].filter(([, value]) => value !== "");
  const value =
    request.method === "GET" || request.method === "HEAD" || endpoint.takesFile
      ? Object.fromEntries(query)
      : parseBody(await readBytes(request, endpoint));
  const { data, error } = schema.safeParse(value, {
    error: (issue) => (issue.code === "invalid_type" && issue.input === undefined ? "is missing" : undefined),
  });
  if (error) throw new AppError("bad_request", describeIssue(error.issues[0] as z.core.$ZodIssue));
  return data;
}
