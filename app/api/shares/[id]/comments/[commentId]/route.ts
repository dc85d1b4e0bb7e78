import { endpoints } from "@/lib/contracts/endpoints";
import { done, route } from "@/lib/server/http/route";
import { deleteComment, resolveThread } from "@/lib/server/shares/comments";

export const PATCH = route(endpoints.resolveThread, async (context, { input, params }) => {
  await resolveThread(context, params.id, params.commentId, input.resolved);
  return done;
});

export const DELETE = route(endpoints.deleteComment, async (context, { params }) => {
  await deleteComment(context, params.id, params.commentId);
  return done;
});
