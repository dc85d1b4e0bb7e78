import { endpoints } from "@/lib/contracts/endpoints";
import { signIn } from "@/lib/server/accounts/sign-in";
import { done, json, route } from "@/lib/server/http/route";

export const POST = route(endpoints.signIn, async (runtime, { input }) =>
  json(done, { cookies: await signIn(runtime, input) }),
);
