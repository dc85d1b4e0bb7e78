import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { createMachineLine } from "@/lib/server/machines/credentials";

export const POST = route(endpoints.createMachineLine, createMachineLine);
