import {
  createLoader,
  createSerializer,
  type inferParserType,
  parseAsString,
  parseAsStringLiteral,
} from "nuqs/server";
import { auditActionNames } from "./audit-actions";
import { addDays } from "./days";
import { endedStatuses } from "./request-endings";
import { sessionSorts, sessionStates } from "./session-states";

// What each page keeps in its URL. The server reads the same parsers to prefetch.

export const sessionFilters = {
  title: parseAsString,
  state: parseAsStringLiteral(sessionStates),
  project: parseAsString,
  server: parseAsString,
  model: parseAsString,
  sort: parseAsStringLiteral(sessionSorts).withDefault("updated"),
  cursor: parseAsString,
};
export type SessionFilters = inferParserType<typeof sessionFilters>;
export const loadSessionFilters = createLoader(sessionFilters);
export const sessionsUrl = (filters: Partial<SessionFilters>) =>
  createSerializer(sessionFilters)("/sessions", filters);

export const auditFilters = {
  action: parseAsStringLiteral(auditActionNames),
  person: parseAsString,
  server: parseAsString,
  from: parseAsString,
  to: parseAsString,
  cursor: parseAsString,
};
export type AuditFilters = inferParserType<typeof auditFilters>;
export const loadAuditFilters = createLoader(auditFilters);

const requestFilters = { server: parseAsString, project: parseAsString, action: parseAsString };

export const inboxFilters = { ...requestFilters, only: parseAsStringLiteral(["mine", "flagged"]) };
export type InboxFilters = inferParserType<typeof inboxFilters>;
export const loadInboxFilters = createLoader(inboxFilters);

export const historyFilters = {
  ...requestFilters,
  outcome: parseAsStringLiteral(endedStatuses),
  person: parseAsString,
  from: parseAsString,
  to: parseAsString,
  cursor: parseAsString,
};
export type HistoryFilters = inferParserType<typeof historyFilters>;
export const loadHistoryFilters = createLoader(historyFilters);

export const grantFilters = {
  state: parseAsStringLiteral(["active", "ended"]).withDefault("active"),
  cursor: parseAsString,
};
export type GrantFilters = inferParserType<typeof grantFilters>;
export const loadGrantFilters = createLoader(grantFilters);

/** Without the ones that are not set, as the API's schemas expect them. */
export const givenFilters = (filters: object) =>
  Object.fromEntries(Object.entries(filters).filter(([, value]) => value));

export const statsRanges = ["1", "7", "30", "90", "all"] as const;
export const statsGroupings = ["day", "model", "project", "tool"] as const;
export type StatsGrouping = (typeof statsGroupings)[number];

export const statsFilters = {
  days: parseAsStringLiteral(statsRanges).withDefault("30"),
  metric: parseAsStringLiteral(["cost", "tokens"]).withDefault("cost"),
  by: parseAsStringLiteral(statsGroupings).withDefault("model"),
};
export type StatsFilters = inferParserType<typeof statsFilters>;
export const loadStatsFilters = createLoader(statsFilters);

export interface StatsPeriod {
  from?: string;
  to?: string;
  tz: string;
}

/** The last so many days, today included. */
export function statsPeriod(days: StatsFilters["days"], today: string, tz: string): StatsPeriod {
  return days === "all" ? { tz } : { from: addDays(today, 1 - Number(days)), to: today, tz };
}
