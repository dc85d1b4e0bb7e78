import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { planUndo, undo } from "@/lib/server/steering/undo";

export const GET = route(endpoints.planUndo, (context, { input, params }) =>
  planUndo(context, params.id, input.messageId),
);

export const POST = route(endpoints.undo, async (context, { input, params }) => {
  await undo(context, params.id, input.messageId);
  return done;
});
