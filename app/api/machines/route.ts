import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { addMachine } from "@/lib/server/machines/credentials";

export const POST = route(endpoints.addMachine, (context, { input }) => addMachine(context, input));
