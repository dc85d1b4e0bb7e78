import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { setAudience } from "@/lib/server/shares/audience";

export const PUT = route(endpoints.setAudience, async (context, { input, params }) => {
  await setAudience(context, params.id, input.audience);
  return done;
});
