import { endpoints } from "@/lib/contracts/endpoints";
import { readMetrics } from "@/lib/server/http/metrics";
import { route } from "@/lib/server/http/route";

const headers = { "content-type": "text/plain; version=0.0.4; charset=utf-8", "cache-control": "no-store" };

export const GET = route(
  endpoints.metrics,
  async (context) => new Response(await readMetrics(context), { headers }),
);
