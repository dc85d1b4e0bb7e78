import {
  createLoader,
  createSerializer,
  type inferParserType,
  parseAsString,
  parseAsStringLiteral,
} from "nuqs/server";
import { auditActionNames } from "./audit-actions";
import { endedStatuses } from "./request-endings";
import { reviewLists } from "./review-terms";
import { sessionSorts, sessionStates } from "./session-states";

// What each page keeps in its URL. The server reads the same parsers to prefetch.

export const sessionFilters = {
  title: parseAsString,
  state: parseAsStringLiteral(sessionStates),
  project: parseAsString,
  server: parseAsString,
  model: parseAsString,
  archived: parseAsStringLiteral(["false", "true"]).withDefault("false"),
  sort: parseAsStringLiteral(sessionSorts).withDefault("updated"),
  cursor: parseAsString,
};
export type SessionFilters = inferParserType<typeof sessionFilters>;
export const loadSessionFilters = createLoader(sessionFilters);
export const sessionsUrl = (filters: Partial<SessionFilters>) =>
  createSerializer(sessionFilters)("/sessions", filters);

export const sessionParams = {
  tab: parseAsStringLiteral(["conversation", "errors", "files", "panel"]).withDefault("conversation"),
  at: parseAsString,
  part: parseAsString,
  diff: parseAsStringLiteral(["unified", "split"]).withDefault("unified"),
};
export const loadSessionParams = createLoader(sessionParams);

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

export const reviewFilters = { list: parseAsStringLiteral(reviewLists), cursor: parseAsString };
export const loadReviewFilters = createLoader(reviewFilters);

export const shareParams = {
  tab: parseAsStringLiteral(["conversation", "files", "comments", "panel"]).withDefault("conversation"),
  /** A message's id, `start` or `end`. */
  at: parseAsString.withDefault("start"),
  subagent: parseAsString,
  diff: parseAsStringLiteral(["unified", "split"]).withDefault("unified"),
};
export const loadShareParams = createLoader(shareParams);

export const searchFilters = {
  q: parseAsString,
  project: parseAsString,
  server: parseAsString,
  person: parseAsString,
  model: parseAsString,
  agent: parseAsString,
  tool: parseAsString,
  state: parseAsStringLiteral(sessionStates),
  session: parseAsString,
  from: parseAsString,
  to: parseAsString,
  cursor: parseAsString,
};
export type SearchFilters = inferParserType<typeof searchFilters>;
export const loadSearchFilters = createLoader(searchFilters);
export const searchUrl = (filters: Partial<SearchFilters>) =>
  createSerializer(searchFilters)("/search", filters);
