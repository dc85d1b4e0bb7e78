import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { readSharingSettings, setSharingSettings } from "@/lib/server/shares/public-links";

export const GET = route(endpoints.getSharingSettings, (context) => readSharingSettings(context.db));

export const PUT = route(endpoints.setSharingSettings, async (context, { input }) => {
  await setSharingSettings(context, input);
  return done;
});
