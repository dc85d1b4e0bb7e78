import { AppError, type ErrorCode } from "@/lib/contracts/errors";

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export interface Remote {
  url: string;
  /** Through the company's proxy, if there is one. */
  fetch: Fetch;
}

interface Posting {
  token?: string;
  body: object | Uint8Array;
  timeoutMs: number;
  signal?: AbortSignal;
}

/** Only Wheelhouse's own answers are believed. Whatever a proxy or a hotel's network says means "try again". */
export async function post<Answer>(
  { url, fetch }: Remote,
  path: string,
  { token, body, timeoutMs, signal }: Posting,
): Promise<Answer> {
  signal?.throwIfAborted();
  const isBytes = body instanceof Uint8Array;
  const response = await fetch(`${url}/api${path}`, {
    method: "POST",
    body: isBytes ? (body as Uint8Array<ArrayBuffer>) : JSON.stringify(body),
    headers: {
      "content-type": isBytes ? "application/octet-stream" : "application/json",
      ...(token && { authorization: `Bearer ${token}` }),
    },
    redirect: "manual",
    signal: AbortSignal.any([AbortSignal.timeout(timeoutMs), ...(signal ? [signal] : [])]),
  }).catch((error) => {
    throw new AppError(
      "unreachable",
      `Cannot reach ${url} (${error.cause?.code ?? error.cause?.message ?? error.message}).`,
    );
  });
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer) return answer;
  if (answer?.error?.code) throw new AppError(answer.error.code as ErrorCode, `${answer.error.message}`);
  const code = response.status === 413 ? "too_large" : "unreachable";
  throw new AppError(code, `Something other than Wheelhouse answers at ${url} (status ${response.status}).`);
}
