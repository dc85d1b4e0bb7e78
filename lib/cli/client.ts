import { AppError } from "@/lib/contracts/errors";
import type { Environment } from "@/lib/local/environment";

export type Client = <Answer>(path: string, post?: object | Uint8Array<ArrayBuffer>) => Promise<Answer>;

/** Calls a running Wheelhouse, as the owner of the token. */
export function createClient({ WHEELHOUSE_URL, WHEELHOUSE_TOKEN }: Environment): Client {
  const site = (WHEELHOUSE_URL?.trim() || "http://127.0.0.1:4700").replace(/\/+$/, "");
  const token = WHEELHOUSE_TOKEN?.trim();
  if (!token)
    throw new AppError("unauthenticated", "Set WHEELHOUSE_TOKEN to an API token from Settings → Account.");

  return async (path, post) => {
    const init = {
      method: post ? "POST" : "GET",
      body: post instanceof Uint8Array ? post : JSON.stringify(post),
      headers: { authorization: `Bearer ${token}` },
      redirect: "manual",
      signal: AbortSignal.timeout(60_000),
    } as const;
    const response = await fetch(`${site}/api${path}`, init).catch(() => undefined);
    const answer = await response?.json().catch(() => undefined);
    if (response?.ok && answer) return answer;
    if (response?.status === 401)
      throw new AppError("unauthenticated", `${site} does not accept WHEELHOUSE_TOKEN; it may have expired.`);
    throw new AppError(
      "unreachable",
      answer?.error?.message ?? `No Wheelhouse answers at ${site}; check WHEELHOUSE_URL.`,
    );
  };
}
