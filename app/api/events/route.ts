import { endpoints } from "@/lib/contracts/endpoints";
import { identify } from "@/lib/server/accounts/identify";
import { route } from "@/lib/server/http/route";
import { openStream } from "@/lib/server/live/open-stream";

const headers = {
  "content-type": "text/event-stream",
  // These keep proxies from compressing or buffering the stream.
  "cache-control": "no-cache, no-transform",
  "x-accel-buffering": "no",
};

export const GET = route(endpoints.events, async (context, { input, request }) => {
  const stream = openStream(context, {
    watch: input.watch,
    signal: request.signal,
    identify: () => identify(context, request.headers),
  });
  return new Response(stream, { headers });
});
