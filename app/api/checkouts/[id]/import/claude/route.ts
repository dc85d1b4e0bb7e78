import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { importClaude } from "@/lib/server/setup/claude/import-claude";

export const POST = route(endpoints.importClaude, (context, { input, params }) =>
  importClaude(context, params.id, input),
);
