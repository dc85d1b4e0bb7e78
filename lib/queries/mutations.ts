import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { PersonChange } from "@/lib/contracts/accounts";
import type { Answer } from "@/lib/contracts/endpoints";
import type { Decision, InboxRequest } from "@/lib/contracts/requests";
import type { Server, ServerChange, Sharing } from "@/lib/contracts/servers";
import { api } from "./api";

/** A mutation that stays pending until the page shows its effect, whether it worked or not. */
function useChange<Input, Result>(topic: string, mutationFn: (input: Input) => Promise<Result>) {
  const client = useQueryClient();
  return useMutation({ mutationFn, onSettled: () => client.invalidateQueries({ queryKey: [topic] }) });
}

export const useDecide = (requestId: string) =>
  useChange("requests", (decision: Decision) =>
    api<InboxRequest>(
      `/inbox/${requestId}/${decision.decision === "answer" ? "answer" : "decision"}`,
      "POST",
      decision,
    ),
  );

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
  useMutation({ mutationFn: () => api(path, "POST"), onSuccess: () => location.assign("/sign-in") });
