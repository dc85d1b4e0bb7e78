import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { installPromptPlugin, readSystemPrompt } from "@/lib/server/setup/system-prompt";

export const GET = route(endpoints.readSystemPrompt, (context, { params }) =>
  readSystemPrompt(context, params.id),
);

export const POST = route(endpoints.installPromptPlugin, (context, { input, params }) =>
  installPromptPlugin(context, params.id, input),
);
