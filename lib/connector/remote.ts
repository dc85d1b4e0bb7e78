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

export async function post<Answer>(
  remote: Remote,
  path: string,
  { token, body, timeoutMs, signal }: Posting,
): Promise<Answer> {
  // Not `AbortSignal.any`: on Node 20 it leaks, and lets a timeout be collected before it fires.
  const request = new AbortController();
  const abort = () => request.abort();
  const timer = setTimeout(abort, timeoutMs);
  signal?.throwIfAborted();
  signal?.addEventListener("abort", abort);
  try {
    return await exchange(remote, path, { token, body }, request.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/** Only Wheelhouse's own answers are believed. Whatever a proxy or a hotel's network says means "try again". */
async function exchange(
  { url, fetch }: Remote,
  path: string,
  { token, body }: Pick<Posting, "token" | "body">,
  signal: AbortSignal,
) {
  const isBytes = body instanceof Uint8Array;
  const response = await fetch(`${url}/api${path}`, {
    method: "POST",
    body: isBytes ? (body as Uint8Array<ArrayBuffer>) : JSON.stringify(body),
    headers: {
      "content-type": isBytes ? "application/octet-stream" : "application/json",
      ...(token && { authorization: `Bearer ${token}` }),
    },
    redirect: "manual",
    signal,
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
