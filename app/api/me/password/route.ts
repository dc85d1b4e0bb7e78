import { endpoints } from "@/lib/contracts/endpoints";
import { changePassword } from "@/lib/server/accounts/sign-in";
import { done, json, route } from "@/lib/server/http/route";

export const POST = route(endpoints.changePassword, async (context, { input }) =>
  json(done, { cookies: await changePassword(context, input) }),
);
