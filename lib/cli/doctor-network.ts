import { isAdmitted } from "@/lib/connector/enrol";
import type { ConnectorSettings } from "@/lib/connector/settings";
import { isUnencrypted } from "@/lib/contracts/loopback";
import { discoveryUrlOf } from "@/lib/server/accounts/read-profile";
import type { RuntimeOptions } from "@/lib/server/start-runtime";
import { reachWheelhouse } from "./connect";
import { type Check, fail } from "./doctor-storage";

const within = () => AbortSignal.timeout(4000);
const largeBody = new Uint8Array(8 * 1024 * 1024);

export async function checkConnector(check: Check, { url, token }: ConnectorSettings): Promise<void> {
  await check(
    `This machine's access to ${url}`,
    async () =>
      (await isAdmitted(reachWheelhouse(url), token)) ||
      fail("It has been revoked; paste a new line from Settings."),
  );
}

export async function checkSingleSignOn(check: Check, { oidc }: RuntimeOptions): Promise<void> {
  if (!oidc) return;
  await check("Single sign-on", async () => {
    const address = discoveryUrlOf(oidc.issuer);
    const found = await fetch(address, { signal: within() })
      .then((response) => response.json())
      .catch(() => undefined);
    if (!found?.authorization_endpoint)
      fail(`No provider answers at ${address}; check WHEELHOUSE_OIDC_ISSUER.`);
  });
}

/** From outside, as people and machines come. */
export async function checkDoor(
  check: Check,
  { url }: RuntimeOptions,
  token: string | undefined,
): Promise<void> {
  const send = (path: string, init?: RequestInit) =>
    fetch(`${url}/api${path}`, { signal: within(), redirect: "manual", ...init });
  const isUp = await check(`Wheelhouse at ${url}`, async () => {
    const answer = await send("/ready")
      .then((response) => response.json())
      .catch(() => undefined);
    return (
      answer?.ok === true ||
      fail(
        answer?.error?.message ?? "It does not answer. Start it, or check --port and WHEELHOUSE_PUBLIC_URL.",
      )
    );
  });
  await check(
    "Encryption",
    async () =>
      !isUnencrypted(url) ||
      fail("Passwords cross the network in the clear; put a TLS proxy before Wheelhouse."),
  );
  if (!isUp) return;

  await check("Large uploads", async () => {
    // Wheelhouse itself refuses this for lack of a sign-in, and may hang up before it has all been sent.
    const response = await send("/shares/upload", { method: "POST", body: largeBody }).catch(() => undefined);
    if (response?.status === 413)
      fail("A proxy refuses them; let it pass 50 MB (in nginx, client_max_body_size).");
  });
  if (!token) return console.log("     Set WHEELHOUSE_TOKEN to check the live stream too.");
  await check("Live stream", async () => {
    const response = await send("/events", { headers: { authorization: `Bearer ${token}` } }).catch(
      () => undefined,
    );
    if (response?.status === 401) fail("The token is not accepted.");
    const first = await response?.body
      ?.getReader()
      .read()
      .catch(() => undefined);
    if (!response?.ok || !first?.value)
      fail("It does not arrive; turn off the proxy's buffering for /api/events.");
  });
}
