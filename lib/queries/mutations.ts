import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { Decision, InboxRequest } from "@/lib/contracts/requests";
import type { Server, ServerChange } from "@/lib/contracts/servers";
import { api } from "./api";

/** A mutation that stays pending until the page shows its effect, whether it worked or not. */
function useChange<Input, Answer>(topic: string, mutationFn: (input: Input) => Promise<Answer>) {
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

/** Changes who is signed in, then loads a fresh page so that nothing cached outlives the change. */
export const useAccountChange = (path: "/join" | "/sign-in" | "/sign-out", next: string) =>
  useMutation({
    mutationFn: (body: object) => api(path, "POST", body),
    onSuccess: () => location.assign(next),
  });
