import type { MessageContent, ToolPart } from "@/lib/contracts/transcript";
import type { Tokens } from "@/lib/contracts/usage";
import { flag, type SessionRow } from "../db/schema";
import { type LedgerRow, type Measures, spendMeasures, tokenMeasures } from "../db/usage-schema";
import { digest } from "../ids";
import { toUnits } from "../money";
import { serverPayer } from "./payers";

export type LedgerSession = Pick<SessionRow, "id" | "serverId" | "projectId" | "createdAt">;

export type StoredSpend = Pick<Measures, (typeof spendMeasures)[number]>;

export function mapSpend(value: (measure: keyof StoredSpend) => number): StoredSpend {
  return {
    cost: value("cost"),
    input: value("input"),
    output: value("output"),
    reasoning: value("reasoning"),
    cacheRead: value("cacheRead"),
    cacheWrite: value("cacheWrite"),
  };
}

export const hasTokens = (spend: StoredSpend) => tokenMeasures.some((measure) => spend[measure] > 0);

export function toStoredSpend(cost = 0, tokens?: Tokens): StoredSpend {
  return mapSpend((measure) => (measure === "cost" ? toUnits(cost) : Math.round(tokens?.[measure] ?? 0)));
}

/** A fork's copies get new ids but keep their times, so they are older than their session. */
export const isCopy = (session: LedgerSession, createdAt: number) => createdAt < session.createdAt;

/** Begins with the time, so that rows written together sit together. */
export const signatureOf = (at: number, traits: unknown[]) => at.toString(36) + digest(traits.join(" "), 10);

/** An even share in whole numbers; the shares add up exactly. */
const shareOf = (total: number, index: number, count: number) => Math.floor((total + index) / count);

/** The rows for one message: its model call once that has ended, and each of its tool calls. */
export function ledgerEntries(
  session: LedgerSession,
  message: { id: string; createdAt: number },
  content: MessageContent,
): LedgerRow[] {
  const { model = "", agent = "", finished } = content;
  const at = message.createdAt;
  const spend = finished ? toStoredSpend(content.cost, content.tokens) : toStoredSpend();
  const { id: sessionId, serverId, projectId } = session;
  const payer = serverPayer(serverId);
  const unpriced = flag(spend.cost === 0 && hasTokens(spend));
  const source = isCopy(session, at) ? "" : message.id;

  // Field by field: spreading makes a slower kind of object, and a first sync builds very many of these.
  function rowFor(
    traits: unknown[],
    tool: Pick<ToolPart, "name" | "status" | "durationMs"> | undefined,
    spent: StoredSpend,
  ): LedgerRow {
    return {
      signature: signatureOf(at, traits),
      source,
      sessionId,
      serverId,
      projectId,
      payer,
      at,
      model,
      agent,
      tool: tool ? tool.name || "unnamed" : "",
      unpriced,
      calls: flag(!tool),
      errors: flag(!tool && content.error !== undefined),
      toolCalls: flag(tool),
      toolErrors: flag(tool?.status === "error"),
      toolMs: Math.round(tool?.durationMs ?? 0),
      cost: spent.cost,
      input: spent.input,
      output: spent.output,
      reasoning: spent.reasoning,
      cacheRead: spent.cacheRead,
      cacheWrite: spent.cacheWrite,
    };
  }

  const byModel = content.role === "assistant";
  const tools = byModel ? content.parts.filter((part) => part.type === "tool") : [];
  // A tool's row holds its share of the call that asked for it. Only figures by tool read those shares.
  const rows = tools.map((tool, index) =>
    rowFor(
      [model, index, tool.id],
      tool,
      mapSpend((measure) => shareOf(spend[measure], index, tools.length)),
    ),
  );

  for (const { id, inner = [] } of tools)
    for (const [index, { name, failed }] of inner.entries())
      rows.push(
        rowFor(
          [model, id, "inner", index],
          { name, status: failed ? "error" : "completed" },
          toStoredSpend(),
        ),
      );

  const endedEarly = byModel && (content.error !== undefined || content.stopped);
  if (finished && (endedEarly || spendMeasures.some((measure) => spend[measure] > 0))) {
    const { input, output, reasoning, cacheRead, cacheWrite } = spend;
    rows.push(rowFor([model, input, output, reasoning, cacheRead, cacheWrite], undefined, spend));
  }
  return rows;
}
