import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { addDevice, listDevices } from "@/lib/server/notices/devices";

export const GET = route(endpoints.listDevices, (context, { input }) => listDevices(context, input));

export const POST = route(endpoints.addDevice, (context, { input }) => addDevice(context, input));
