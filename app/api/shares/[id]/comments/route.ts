import { endpoints } from "@/lib/contracts/endpoints";
import { route } from "@/lib/server/http/route";
import { addComment, listThreads } from "@/lib/server/shares/comments";

export const GET = route(endpoints.listThreads, (context, { input, params }) =>
  listThreads(context, params.id, input),
);

export const POST = route(endpoints.addComment, (context, { input, params }) =>
  addComment(context, params.id, input),
);
