import clsx from "clsx";
import { Undo2 } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Facts } from "@/components/ui/badge";
import { Ago } from "@/components/ui/clock";
import { Notice } from "@/components/ui/states";
import { formatCompact, formatCost, shortModel, totalTokens } from "@/lib/contracts/format";
import type { Message, Part } from "@/lib/contracts/transcript";
import { WithMargin } from "./margin";
import { Attachment, Note, Prose } from "./parts";
import { ToolCall } from "./tool-call";
import type { PartProps } from "./whole-part";

/** Drops messages with nothing to show, such as 2.x's end-of-turn marker repeating the error before it. */
export function withContent(messages: Message[]): Message[] {
  return messages.filter(({ role, parts, error, stopped }, index) => {
    const repeatsError = role === "system" && error === messages[index - 1]?.error;
    return parts.length > 0 || stopped || (error && !repeatsError);
  });
}

interface MessageRowProps extends Omit<PartProps, "part"> {
  /** The session is running, so an unfinished call may yet finish. */
  atWork: boolean;
  startsRevert: boolean;
  /** Of the turn so far, without its subagents. */
  turnCost: number | undefined;
  /** A link led to it. */
  isSought: boolean;
  /** It shows before it has been measured. */
  isEarly?: boolean;
}

function TurnFacts({ message, turnCost }: Pick<MessageRowProps, "message" | "turnCost">) {
  const { agent, model, variant, tokens, createdAt } = message;
  const inContext = tokens && totalTokens(tokens);
  const facts = [
    agent,
    model && shortModel(model),
    variant,
    inContext && `${formatCompact(inContext)} tokens in context`,
    turnCost && `${formatCost(turnCost)} for this turn`,
    <Ago key="age" at={createdAt} />,
  ];
  return <Facts className="pb-1" items={facts} />;
}

export const MessageRow = memo(function MessageRow({
  session,
  message,
  startsRevert,
  turnCost,
  isSought,
  isEarly,
  ...tool
}: MessageRowProps) {
  const { role, parts, error, stopped, reverted, finished } = message;
  const isPrompt = role === "user" && parts.some(({ type }) => type !== "note");
  const endsTurn = role === "assistant" && finished && !parts.some(({ type }) => type === "tool");

  const main = parts.findLast((part) => part.type === "text" && part.text) ?? parts[0];

  function renderPart(part: Part): ReactNode {
    const props = { session, message };
    if (part.type === "tool") return <ToolCall key={part.id} {...props} {...tool} part={part} />;
    if (part.type === "note") return <Note key={part.id} {...props} part={part} />;
    if (part.type === "file") return <Attachment key={part.id} {...props} part={part} />;
    return <Prose key={part.id} {...props} part={part} />;
  }

  return (
    <article
      data-message={message.position}
      data-early={isEarly || undefined}
      className={clsx(
        "flow-root",
        isSought && "-mx-3 rounded-lg bg-accent/5 px-3",
        reverted && "border-line-strong border-l-2 border-dashed pl-3 text-muted",
      )}
    >
      {startsRevert && (
        <p className="flex items-center gap-1.5 pt-3 font-medium text-xs">
          <Undo2 className="size-3.5" />
          Reverted: the agent no longer sees this
        </p>
      )}
      {isPrompt ? (
        <WithMargin message={message} part={undefined} isMain>
          <div className="mt-4 mb-2.5 rounded-lg border bg-sunken px-3.5 pt-2 pb-1.5">
            <Facts items={[message.author ?? "Prompt", <Ago key="age" at={message.createdAt} />]} />
            {parts.map(renderPart)}
          </div>
        </WithMargin>
      ) : (
        parts.map((part) => (
          <WithMargin key={part.id} message={message} part={part} isMain={part === main}>
            {renderPart(part)}
          </WithMargin>
        ))
      )}
      {(error || stopped) && (
        <WithMargin message={message} part={undefined} isMain={!main}>
          <div className="py-1.5">
            <Notice tone={error ? "bad" : "info"}>{error ?? "Stopped before it finished."}</Notice>
          </div>
        </WithMargin>
      )}
      {endsTurn && <TurnFacts message={message} turnCost={turnCost} />}
    </article>
  );
});
