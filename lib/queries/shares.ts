import { useMutation } from "@tanstack/react-query";
import type { Answer } from "@/lib/contracts/endpoints";
import { AppError } from "@/lib/contracts/errors";
import { maxUploadBytes, uploadTooLarge } from "@/lib/contracts/review-terms";
import type { Audience, Edits, Feedback, NewComment, ShareLink, Verdict } from "@/lib/contracts/shares";
import { withQuery } from "@/lib/contracts/with-query";
import { api } from "./api";
import { get } from "./options";
import { useChange } from "./use-change";

export const sharesQuery = ({
  list,
  session,
  cursor,
}: {
  list?: string;
  session?: string;
  cursor?: string | null;
}) => get<Answer<"listShares">>("shares", withQuery("/shares", { list, session, cursor }));
export const shareQuery = (id: string) => get<Answer<"getShare">>("shares", `/shares/${id}`);
export const threadsQuery = (id: string) => get<Answer<"listThreads">>("shares", `/shares/${id}/comments`);
export const linkedQuery = (token: string) => get<Answer<"getLinked">>("shares", `/links/${token}`);
export const sharingSettingsQuery = () => get<Answer<"getSharingSettings">>("shares", "/settings/sharing");

export const usePreviewShare = () =>
  useMutation({
    mutationFn: (sessionId: string) => api<ShareLink>("/shares", "POST", { sessionId, draft: true }),
  });

export const usePreviewFile = () =>
  useMutation({
    async mutationFn(file: File) {
      if (file.size > maxUploadBytes) throw new AppError("too_large", uploadTooLarge);
      return api<ShareLink>("/shares/upload?draft=true", "POST", file);
    },
  });

export const usePreviewUpdate = (id: string) =>
  useMutation({
    mutationFn: (latest: boolean) => api<ShareLink>(`/shares/${id}/update`, "POST", { latest, draft: true }),
  });

const useShareChange = <Input>(method: string, path: string) =>
  useChange<Input, unknown>("shares", (body) => api(path, method, body as object | undefined));

export const useEditDraft = (id: string) => useShareChange<Edits>("PUT", `/shares/${id}/edits`);
/** Refetches nothing, since a preview that replaces a share is gone afterwards. */
export const usePublish = (id: string) =>
  useMutation({
    mutationFn: (body: { revision: number; audience?: Audience }) =>
      api<ShareLink>(`/shares/${id}/publish`, "POST", body),
  });
export const useRevokeShare = (id: string) =>
  useMutation({ mutationFn: () => api(`/shares/${id}`, "DELETE") });
export const useSetAudience = (id: string) =>
  useShareChange<{ audience: Audience }>("PUT", `/shares/${id}/audience`);
export const useCreatePublicLink = (id: string) =>
  useShareChange<{ days: number }>("PUT", `/shares/${id}/link`);
export const useRemovePublicLink = (id: string) => useShareChange<void>("DELETE", `/shares/${id}/link`);
export const useAskForReview = (id: string) =>
  useShareChange<{ people: string[] }>("POST", `/shares/${id}/reviewers`);
export const useGiveVerdict = (id: string) => useShareChange<Verdict>("POST", `/shares/${id}/verdict`);
export const useAddComment = (id: string) => useShareChange<NewComment>("POST", `/shares/${id}/comments`);
export const useResolveThread = (id: string, threadId: string) =>
  useShareChange<{ resolved: boolean }>("PATCH", `/shares/${id}/comments/${threadId}`);
export const useDeleteComment = (id: string, commentId: string) =>
  useShareChange<void>("DELETE", `/shares/${id}/comments/${commentId}`);
export const useSendFeedback = (id: string) => useShareChange<Feedback>("POST", `/shares/${id}/send`);
export const useSetSharingSettings = () =>
  useShareChange<{ publicLinks: boolean }>("PUT", "/settings/sharing");
