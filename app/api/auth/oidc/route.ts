import { endpoints } from "@/lib/contracts/endpoints";
import { beginSingleSignOn } from "@/lib/server/accounts/single-sign-on";
import { pathOnThisSite } from "@/lib/server/http/guards";
import { json, route } from "@/lib/server/http/route";

export const POST = route(endpoints.beginSingleSignOn, async (runtime, { input, request }) => {
  const { url, cookies } = await beginSingleSignOn(
    runtime,
    pathOnThisSite(input.next),
    request.headers.get("origin"),
  );
  return json({ url }, { cookies });
});
