import { endpoints } from "@/lib/contracts/endpoints";
import { addBudget, listBudgets } from "@/lib/server/budgets/budgets";
import { route } from "@/lib/server/http/route";

export const GET = route(endpoints.listBudgets, (context, { input }) => listBudgets(context, input));

export const POST = route(endpoints.addBudget, (context, { input }) => addBudget(context, input));
