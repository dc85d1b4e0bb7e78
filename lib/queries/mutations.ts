import { useMutation } from "@tanstack/react-query";
import type { PersonChange } from "@/lib/contracts/accounts";
import type { Answer } from "@/lib/contracts/endpoints";
import { isAppError, messageOf } from "@/lib/contracts/errors";
import type { Choice } from "@/lib/contracts/notices";
import type { PriceChange } from "@/lib/contracts/prices";
import type { Decision, InboxRequest } from "@/lib/contracts/requests";
import type { Server, ServerChange, Sharing } from "@/lib/contracts/servers";
import { api } from "./api";
import { turnNoticesOff, turnNoticesOn } from "./this-browser";
import { useChange } from "./use-change";

const sendDecision = (requestId: string, decision: Decision) =>
  api<InboxRequest>(
    `/inbox/${requestId}/${decision.decision === "answer" ? "answer" : "decision"}`,
    "POST",
    decision,
  );

export const useDecide = (requestId: string) =>
  useChange("requests", (decision: Decision) => sendDecision(requestId, decision));

/** Goes on past a failure, and then says how many were not sent. One that had ended meanwhile says so itself. */
export const useDecideEach = (requestIds: string[]) =>
  useChange("requests", async (decision: Decision) => {
    const failures: unknown[] = [];
    for (const id of requestIds)
      await sendDecision(id, decision).catch(
        (error) => isAppError(error, "conflict") || failures.push(error),
      );
    if (failures.length > 0)
      throw new Error(
        `${failures.length} of ${requestIds.length} could not be answered. ${messageOf(failures[0])}`,
      );
  });

export const useRevokeGrant = (id: string) =>
  useChange<void, unknown>("requests", () => api(`/grants/${id}`, "DELETE"));
export const useRevokeSavedApproval = (serverId: string, id: string) =>
  useChange<void, unknown>("servers", () =>
    api(`/servers/${serverId}/saved-approvals/${encodeURIComponent(id)}`, "DELETE"),
  );

export const useSaveChoice = () => useChange("access", (choice: Choice) => api("/me/notices", "PUT", choice));
export const useAddWebhook = () =>
  useChange("access", (webhook: object) => api<Answer<"addWebhook">>("/webhooks", "POST", webhook));

export const useSwitchNotices = (pushKey: string) =>
  useChange("access", (on: boolean) => (on ? turnNoticesOn(pushKey) : turnNoticesOff()));

export type ChannelPath = `/${"webhooks" | "me/devices"}/${string}`;
export const useTestChannel = (path: ChannelPath) =>
  useChange<void, unknown>("access", () => api(`${path}/test`, "POST"));
export const useRemoveChannel = (path: ChannelPath) =>
  useChange<void, unknown>("access", () => api(path, "DELETE"));

export const useSetPrice = () => useChange("usage", (change: PriceChange) => api("/prices", "PUT", change));
/** Adds a budget, or changes the one given. */
export const useSaveBudget = (id: string | undefined) =>
  useChange("usage", (budget: object) =>
    id ? api(`/budgets/${id}`, "PUT", budget) : api("/budgets", "POST", budget),
  );
export const useRemoveBudget = (id: string) =>
  useChange<void, unknown>("usage", () => api(`/budgets/${id}`, "DELETE"));

export const useStopAsker = (requestId: string) =>
  useChange<void, unknown>("requests", () => api(`/inbox/${requestId}/stop`, "POST"));

/** Adds a server, or changes the one given. */
export const useSaveServer = (id: string | undefined) =>
  useChange("servers", (change: ServerChange) =>
    id ? api<Server>(`/servers/${id}`, "PATCH", change) : api<Server>("/servers", "POST", change),
  );

export const useTestServer = (id: string | undefined) =>
  useMutation({
    mutationFn: (change: ServerChange) =>
      api<{ version: string }>(id ? `/servers/${id}/test` : "/servers/test", "POST", change),
  });

export const useRemoveServer = (id: string) =>
  useChange<void, unknown>("servers", () => api(`/servers/${id}`, "DELETE"));

export const useShareServer = (id: string) =>
  useChange("servers", (sharing: Sharing) => api(`/servers/${id}/sharing`, "PUT", sharing));

export const useEditPerson = (id: string, change: PersonChange) =>
  useChange<void, unknown>("access", () => api(`/people/${id}`, "PATCH", change));
export const useSignOutPerson = (id: string) =>
  useChange<void, unknown>("access", () => api(`/people/${id}/sign-out`, "POST"));
export const useInvite = () =>
  useChange("access", (invite: object) => api<Answer<"invite">>("/invites", "POST", invite));
export const useWithdrawInvite = (id: string) =>
  useChange<void, unknown>("access", () => api(`/invites/${id}`, "DELETE"));
export const useCreateToken = () =>
  useChange("access", (token: object) => api<Answer<"createToken">>("/tokens", "POST", token));
export const useRevokeToken = (id: string) =>
  useChange<void, unknown>("access", () => api(`/tokens/${id}`, "DELETE"));

export const useSingleSignOn = (next: string) =>
  useMutation({
    mutationFn: () => api<{ url: string }>("/auth/oidc", "POST", { next }),
    onSuccess: ({ url }) => location.assign(url),
  });

/** Changes who is signed in, then loads a fresh page so that nothing cached outlives the change. */
export const useAccountChange = (path: "/join" | "/sign-in" | "/me/password", next: string) =>
  useMutation({
    mutationFn: (body: object) => api(path, "POST", body),
    onSuccess: () => location.assign(next),
  });

export const useSignOut = (path: "/sign-out" | "/me/sign-out") =>
  useMutation({
    // Whoever uses this browser next must not get the notices.
    mutationFn: () => turnNoticesOff().then(() => api(path, "POST")),
    onSuccess: () => location.assign("/sign-in"),
  });

export const useSetRetention = (days: number | null) =>
  useChange<void, unknown>("access", () => api("/settings/retention", "PUT", { days }));
