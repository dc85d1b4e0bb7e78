import { infiniteQueryOptions, queryOptions, useMutation } from "@tanstack/react-query";
import type { Answer } from "@/lib/contracts/endpoints";
import type { SessionDetail } from "@/lib/contracts/sessions";
import type { NewPrompt, SessionChange, UndoPlan } from "@/lib/contracts/steering";
import { withQuery } from "@/lib/contracts/with-query";
import { api } from "./api";
import { get } from "./options";
import { useChange } from "./use-change";

/** Where a prompt would run, as a path under `/api`. */
export type SitePath = `/${"sessions" | "checkouts"}/${string}`;

const ofTranscript = <Data>(sessionId: string, rest: string) =>
  queryOptions({
    queryKey: ["messages", sessionId, rest],
    queryFn: () => api<Data>(`/sessions/${sessionId}/${rest}`),
    staleTime: 0,
  });

export const progressQuery = (sessionId: string) =>
  ofTranscript<Answer<"readProgress">>(sessionId, "progress");

/** By their number, so that they are not read again with every message. */
export const turnsQuery = (sessionId: string, count: number) =>
  infiniteQueryOptions({
    queryKey: ["fixed", "turns", sessionId, count],
    queryFn: ({ pageParam }) =>
      api<Answer<"listTurns">>(withQuery(`/sessions/${sessionId}/turns`, { cursor: pageParam })),
    initialPageParam: null as string | null,
    getNextPageParam: ({ nextCursor }) => nextCursor,
  });

/** Never from the cache: it is what someone confirms. */
export const undoPlanQuery = (sessionId: string, step: "undo" | "redo", messageId?: string) => ({
  ...ofTranscript<UndoPlan>(sessionId, withQuery(step, { messageId })),
  gcTime: 0,
});

export const purgePlanQuery = (sessionId: string) =>
  get<Answer<"planPurge">>("shares", `/sessions/${sessionId}/purge`);
export const choicesQuery = (site: SitePath) =>
  get<Answer<"sessionChoices">>("definitions", `${site}/choices`);
export const filesQuery = (site: SitePath, q: string) => ({
  ...get<Answer<"sessionFiles">>("fixed", withQuery(`${site}/files`, { q })),
  staleTime: 5000,
});

export const sendPrompt = (sessionId: string, prompt: NewPrompt) =>
  api(`/sessions/${sessionId}/prompts`, "POST", prompt);
export const startSession = (checkoutId: string, prompt: NewPrompt) =>
  api<SessionDetail>("/sessions", "POST", { checkoutId, ...prompt });

export const useSessionStep = (
  id: string,
  step: "stop" | "compact" | "undo" | "redo" | "purge",
  body?: object,
) => useChange<void, unknown>("sessions", () => api(`/sessions/${id}/${step}`, "POST", body));
export const useEditSession = (id: string) =>
  useChange("sessions", (change: SessionChange) => api(`/sessions/${id}`, "PATCH", change));
export const useDeleteSession = (id: string) =>
  useChange<void, unknown>("sessions", () => api(`/sessions/${id}`, "DELETE"));
export const useForkSession = (id: string) =>
  useMutation({
    mutationFn: (messageId: string | undefined) =>
      api<SessionDetail>(`/sessions/${id}/fork`, "POST", { messageId }),
  });
