import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { readInventory } from "@/lib/server/setup/inventory";

export const GET = route(endpoints.readInventory, (context, { params }) => readInventory(context, params.id));
