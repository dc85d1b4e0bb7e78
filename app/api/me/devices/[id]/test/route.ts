import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { testDevice } from "@/lib/server/notices/devices";

export const POST = route(endpoints.testDevice, async (context, { params }) => {
  await testDevice(context, params.id);
  return done;
});
