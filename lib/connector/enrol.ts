import { hostname } from "node:os";
import { isAppError } from "@/lib/contracts/errors";
import { protocol } from "@/lib/contracts/machine-terms";
import { newSecret } from "@/lib/server/ids";
import { post, type Remote } from "./remote";
import type { ConnectorSettings } from "./settings";

const timeoutMs = 20_000;

/** Wheelhouse checks the credential and the version before it finds that no more is said, so no line is opened. */
export function isAdmitted(remote: Remote, token: string): Promise<boolean> {
  return post(remote, "/connector/open", { token, body: { protocol, hello: null }, timeoutMs }).then(
    () => true,
    (error) =>
      !isAppError(error, "unauthenticated") && (isAppError(error, "bad_request") || Promise.reject(error)),
  );
}

/** Exchanges the code from Settings, or else an API token, for this machine's credential. Neither is kept. */
export async function enrol(
  remote: Remote,
  given: string,
  known: ConnectorSettings | undefined,
): Promise<ConnectorSettings> {
  const machine = { name: hostname().slice(0, 80), key: known?.key ?? newSecret() };
  const ask = (path: string, body: object, token?: string) =>
    post<{ token: string }>(remote, path, { body, token, timeoutMs });

  const { token } = await ask("/machines/join", { ...machine, code: given }).catch(async (refusal) => {
    if (!isAppError(refusal, "unauthenticated")) throw refusal;
    // The same line, pasted again.
    if (known && (await isAdmitted(remote, known.token))) return known;
    return ask("/machines", machine, given).catch((error) =>
      Promise.reject(isAppError(error, "unauthenticated") ? refusal : error),
    );
  });
  return { accepts: "approvals", ...known, url: remote.url, key: machine.key, token };
}
