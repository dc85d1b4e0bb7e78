import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { joinMachine } from "@/lib/server/machines/credentials";

export const POST = route(endpoints.joinMachine, (runtime, { input }) => joinMachine(runtime, input));
