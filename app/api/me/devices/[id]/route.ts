import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { removeDevice } from "@/lib/server/notices/devices";

export const DELETE = route(endpoints.removeDevice, async (context, { params }) => {
  await removeDevice(context, params.id);
  return done;
});
