import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { planRedo, redo } from "@/lib/server/steering/undo";

export const GET = route(endpoints.planRedo, (context, { params }) => planRedo(context, params.id));

export const POST = route(endpoints.redo, async (context, { params }) => {
  await redo(context, params.id);
  return done;
});
