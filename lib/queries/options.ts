import { queryOptions } from "@tanstack/react-query";
import type { Answer } from "@/lib/contracts/endpoints";
import type {
  AuditFilters,
  GrantFilters,
  HistoryFilters,
  InboxFilters,
  SearchFilters,
  SessionFilters,
} from "@/lib/contracts/filters";
import type { StatsParams, UsageParams } from "@/lib/contracts/stats-views";
import { withQuery } from "@/lib/contracts/with-query";
import { api } from "./api";

// A key begins with the live event that outdates it.

type Topic = "servers" | "sessions" | "requests" | "usage" | "access" | "definitions" | "shares" | "fixed";

export function get<Data>(topic: Topic, path: string) {
  return queryOptions({ queryKey: [topic, path], queryFn: () => api<Data>(path) });
}

export const serversQuery = () => get<Answer<"listServers">>("servers", "/servers");
export const removedServersQuery = () => get<Answer<"listServers">>("servers", "/servers?removed=true");
export const projectsQuery = () => get<Answer<"listProjects">>("servers", "/projects");
export const sessionQuery = (id: string) => get<Answer<"getSession">>("sessions", `/sessions/${id}`);

export function inboxQuery(filters: Partial<InboxFilters> & { session?: string } = {}) {
  const { server, project, action, only, session } = filters;
  return get<Answer<"listInbox">>(
    "requests",
    withQuery("/inbox", { server, project, action, only, session }),
  );
}
export const inboxCountQuery = () => get<Answer<"countInbox">>("requests", "/inbox/count");
export const requestQuery = (id: string) => get<Answer<"getRequest">>("requests", `/inbox/${id}`);
export const offersQuery = (id: string) => get<Answer<"listOffers">>("requests", `/inbox/${id}/offers`);
export const grantsQuery = ({ state, cursor }: GrantFilters) =>
  get<Answer<"listGrants">>("requests", withQuery("/grants", { state, cursor }));
export const savedApprovalsQuery = (serverId: string) =>
  get<Answer<"listSavedApprovals">>("servers", `/servers/${serverId}/saved-approvals`);
export const historyQuery = (filters: HistoryFilters, tz: string) =>
  get<Answer<"listHistory">>("requests", withQuery("/history", { ...filters, tz }));
export const historySummaryQuery = (filters: HistoryFilters, tz: string) =>
  get<Answer<"summariseHistory">>(
    "requests",
    withQuery("/history/summary", { ...filters, cursor: null, tz }),
  );

export const choiceQuery = () => get<Answer<"readChoice">>("access", "/me/notices");
export const devicesQuery = () => get<Answer<"listDevices">>("access", "/me/devices");
export const webhooksQuery = () => get<Answer<"listWebhooks">>("access", "/webhooks");

export const peopleQuery = () => get<Answer<"listPeople">>("access", "/people");
export const invitesQuery = () => get<Answer<"listInvites">>("access", "/invites");
export const tokensQuery = () => get<Answer<"listTokens">>("access", "/tokens");
export const auditQuery = (filters: AuditFilters, tz: string) =>
  get<Answer<"listAudit">>("access", withQuery("/audit", { ...filters, tz }));

export function sessionsQuery(filters: Partial<SessionFilters> & { limit?: number }) {
  const { title, state, project, server, model, archived, sort, cursor, limit } = filters;
  const query = { title: title || null, state, project, server, model, archived, sort, cursor, limit };
  return get<Answer<"listSessions">>("sessions", withQuery("/sessions", query));
}

/** Hits would jump about under the reader if every new message fetched them again. */
export const searchQuery = (filters: Partial<SearchFilters> & { limit?: number; tz?: string }) => ({
  ...get<Answer<"search">>("access", withQuery("/search", filters)),
  staleTime: 5000,
});

export const statsQuery = (params: StatsParams) => get<Answer<"stats">>("usage", withQuery("/stats", params));
export const costliestQuery = (params: UsageParams, cursor?: string | null) =>
  get<Answer<"listCostliest">>("usage", withQuery("/stats/sessions", { ...params, cursor }));
export const pricesQuery = () => get<Answer<"listPrices">>("usage", "/prices");
export const budgetsQuery = () => get<Answer<"listBudgets">>("usage", "/budgets");

/** Each time a new one, since its code works once. */
export const machineLineQuery = () =>
  queryOptions({
    queryKey: ["fixed", "machine-line"],
    queryFn: () => api<Answer<"createMachineLine">>("/machines/line", "POST"),
    staleTime: "static",
    gcTime: 0,
  });
export const retentionQuery = (days?: number | null) =>
  get<Answer<"getRetention">>("access", withQuery("/settings/retention", { days }));
