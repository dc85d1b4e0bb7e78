import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { getChoice, saveChoice } from "@/lib/server/notices/choices";

export const GET = route(endpoints.readChoice, getChoice);

export const PUT = route(endpoints.saveChoice, async (context, { input }) => {
  await saveChoice(context, input);
  return done;
});
