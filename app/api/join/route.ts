import { endpoints } from "@/lib/contracts/endpoints";
import { join } from "@/lib/server/accounts/join";
import { startSignIn } from "@/lib/server/accounts/sign-in";
import { done, json, route } from "@/lib/server/http/route";

export const POST = route(endpoints.join, async (runtime, { input }) => {
  const email = await join(runtime, input);
  return json(done, { cookies: await startSignIn(runtime, { email, password: input.password }) });
});
