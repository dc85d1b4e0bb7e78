import { endpoints } from "@/lib/contracts/endpoints";
import { finishSingleSignOn } from "@/lib/server/accounts/single-sign-on";
import { route } from "@/lib/server/http/route";

export const GET = route(endpoints.finishSingleSignOn, (runtime, { request }) =>
  finishSingleSignOn(runtime, request),
);
