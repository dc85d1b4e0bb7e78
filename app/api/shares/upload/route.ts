import { endpoints } from "@/lib/contracts/endpoints";
import { readBytes } from "@/lib/server/http/read-input";
import { route } from "@/lib/server/http/route";
import { uploadShare } from "@/lib/server/shares/publish";

export const POST = route(endpoints.uploadShare, async (context, { input, request }) =>
  uploadShare(context, await readBytes(request, endpoints.uploadShare), input),
);
