import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { applyPreset } from "@/lib/server/setup/presets";

export const POST = route(endpoints.applyPreset, (context, { input, params }) =>
  applyPreset(context, params.id, input),
);
