import type { z } from "zod";
import { AppError } from "@/lib/contracts/errors";

const usualBodyBytes = 256 * 1024;

async function readBody(request: Request, maxBodyBytes: number): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Cancelling would drop the connection before the refusal is sent.
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > maxBodyBytes)
      throw new AppError("too_large", `The body is larger than ${maxBodyBytes / 1024} KiB.`);
    chunks.push(chunk);
  }
  if (size === 0) return {};
  return new Blob(chunks as BlobPart[])
    .text()
    .then(JSON.parse)
    .catch(() => {
      throw new AppError("bad_request", "The body is not valid JSON.");
    });
}

function describeIssue({ path, message }: z.core.$ZodIssue): string {
  const field = path.join(".") || "The input";
  // Our own messages continue a sentence; zod's begin one.
  return /^[a-z]/.test(message)
    ? `${field} ${message}.`
    : `${field} is not valid: ${message.replace(/^(Invalid|Too) \w+: /, "")}.`;
}

export async function readInput(
  schema: z.ZodType,
  request: Request,
  maxBodyBytes = usualBodyBytes,
): Promise<unknown> {
  const query = [...new URL(request.url).searchParams].filter(([, value]) => value !== "");
  const value =
    request.method === "GET" || request.method === "HEAD"
      ? Object.fromEntries(query)
      : await readBody(request, maxBodyBytes);
  const { data, error } = schema.safeParse(value, {
    error: (issue) => (issue.code === "invalid_type" && issue.input === undefined ? "is missing" : undefined),
  });
  if (error) throw new AppError("bad_request", describeIssue(error.issues[0] as z.core.$ZodIssue));
  return data;
}
