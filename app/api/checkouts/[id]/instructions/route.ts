import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { readInstructions } from "@/lib/server/setup/instructions";

export const GET = route(endpoints.readInstructions, (context, { params }) =>
  readInstructions(context, params.id),
);
