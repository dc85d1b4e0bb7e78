import { endpoints } from "@/lib/contracts/endpoints";
import { join } from "@/lib/server/accounts/first-admin";
import { signIn } from "@/lib/server/accounts/sign-in";
import { done, json, route } from "@/lib/server/http/route";

export const POST = route(endpoints.join, async (runtime, { input }) => {
  await join(runtime, input);
  return json(done, { cookies: await signIn(runtime, input) });
});
