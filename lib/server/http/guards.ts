import { isIP } from "node:net";
import { AppError } from "@/lib/contracts/errors";
import { bearerToken } from "../accounts/identify";
import type { Settings } from "../runtime";

/** A foreign name that resolves to this machine would let that site's pages read ours. An IP address cannot. */
export function checkHost(settings: Settings, headers: Headers): void {
  const hostname = URL.parse(`http://${headers.get("host")}`)?.hostname ?? "";
  if (hostname === "localhost" || isIP(hostname.replace(/^\[|\]$/g, ""))) return;
  if (hostname === new URL(settings.url).hostname) return;
  throw new AppError(
    "forbidden",
    "Wheelhouse does not know this host name; set WHEELHOUSE_PUBLIC_URL to use it.",
  );
}

/** Browsers attach our cookie to other sites' requests too, a neighbour on another port included. */
export function checkOrigin(settings: Settings, headers: Headers): void {
  const origin = headers.get("origin");
  // Browsers send an origin with every write, so a request without one comes from a script.
  if (origin === null || bearerToken(headers)) return;
  if (origin === new URL(settings.url).origin || URL.parse(origin)?.host === headers.get("host")) return;
  throw new AppError("forbidden", "This request came from another site.");
}

/** Where to go after signing in. A link must not be able to send people on to another site. */
export function pathOnThisSite(target: string): string {
  const url = URL.parse(target, "http://here");
  return url?.host === "here" && !url.pathname.startsWith("//") ? url.pathname + url.search : "/";
}
