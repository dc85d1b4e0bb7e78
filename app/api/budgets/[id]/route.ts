import { endpoints } from "@/lib/contracts/endpoints";
import { editBudget, removeBudget } from "@/lib/server/budgets/budgets";
import { done, route } from "@/lib/server/http/route";

export const PUT = route(endpoints.editBudget, (context, { input, params }) =>
  editBudget(context, params.id, input),
);

export const DELETE = route(endpoints.removeBudget, async (context, { params }) => {
  await removeBudget(context, params.id);
  return done;
});
