import type { MessageContent, Part } from "@/lib/contracts/transcript";
import type { Tokens } from "@/lib/contracts/usage";
import type { Adapter, RemoteMessage, RemoteSession } from "./adapter";
import { note } from "./shared-shapes";

// Figures are summed across the team, where one that cannot be true would spoil them all. So it counts as 0.

const mostPerCall = { cost: 1000, tokens: 1e9 };
const mostPerSession = { cost: 100_000, tokens: 1e12 };
const longestToolMs = 366 * 86_400_000;
const latestTime = Date.UTC(2100, 0);

const isWithin = (most: number, value = 0) => value >= 0 && value <= most;

const isPlausible = (most: typeof mostPerCall, { cost, tokens }: { cost?: number; tokens?: Tokens }) =>
  isWithin(most.cost, cost) && Object.values(tokens ?? {}).every((count) => isWithin(most.tokens, count));

export const plausibleTime = (time: number) => (isWithin(latestTime, time) ? time : 0);

function plausiblePart(part: Part): Part {
  if (part.type !== "tool") return part;
  if (isWithin(latestTime, part.startedAt) && isWithin(longestToolMs, part.durationMs)) return part;
  return { ...part, startedAt: undefined, durationMs: undefined };
}

export function plausibleContent(content: MessageContent): MessageContent {
  const parts = content.parts.map(plausiblePart);
  if (isPlausible(mostPerCall, content)) return { ...content, parts };
  const { cost, tokens, ...rest } = content;
  const title = "Impossible usage, left out of all figures";
  return { ...rest, parts: [...parts, note("usage", "unknown", title, JSON.stringify({ cost, tokens }))] };
}

const plausibleSession = (session: RemoteSession): RemoteSession => ({
  ...session,
  createdAt: plausibleTime(session.createdAt),
  updatedAt: plausibleTime(session.updatedAt),
  total: session.total && isPlausible(mostPerSession, session.total) ? session.total : null,
});

const plausibleMessage = (message: RemoteMessage) => ({
  ...message,
  createdAt: plausibleTime(message.createdAt),
});

export const withPlausibleRecords = (adapter: Adapter): Adapter => ({
  ...adapter,
  async listSessions(since) {
    const listing = await adapter.listSessions(since);
    return { ...listing, sessions: listing.sessions.map(plausibleSession) };
  },
  getSession: (id) => adapter.getSession(id).then(plausibleSession),
  async listMessages(sessionId, query) {
    const page = await adapter.listMessages(sessionId, query);
    return { ...page, messages: page.messages.map(plausibleMessage) };
  },
  getMessage: (sessionId, id) => adapter.getMessage(sessionId, id).then(plausibleMessage),
});
