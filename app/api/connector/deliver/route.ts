import { endpoints } from "@/lib/contracts/endpoints";
import { readBytes } from "@/lib/server/http/read-input";
import { done, route } from "@/lib/server/http/route";

export const POST = route(endpoints.deliverOnLine, async ({ fleet, machine }, { input, request }) => {
  await fleet.linesOf(machine.id).deliver(input.line, await readBytes(request, endpoints.deliverOnLine));
  return done;
});
