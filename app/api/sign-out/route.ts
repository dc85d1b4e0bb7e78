import { endpoints } from "@/lib/contracts/endpoints";
import { signOut } from "@/lib/server/accounts/sign-in";
import { done, json, route } from "@/lib/server/http/route";

export const POST = route(endpoints.signOut, async (context, { request }) =>
  json(done, { cookies: await signOut(context, request.headers) }),
);
