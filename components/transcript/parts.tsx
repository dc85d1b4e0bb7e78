import {
  Braces,
  Brain,
  CircleHelp,
  FoldVertical,
  Info,
  type LucideIcon,
  Paperclip,
  RotateCw,
} from "lucide-react";
import { Code } from "@/components/code/code";
import { isInlineImage } from "@/lib/contracts/attachments";
import type { FilePart, NotePart, ProsePart } from "@/lib/contracts/transcript";
import { useStreamedText } from "@/lib/queries/live";
import { Fold, Panel } from "./fold";
import { Markdown } from "./markdown";
import { keyOfPart, type PartProps, WholePart } from "./whole-part";

export function Prose(props: PartProps<ProsePart>) {
  const { message, part } = props;
  const streamed = useStreamedText(message.id, part.id) ?? "";
  // While the stream is down, polling brings the longer text.
  const isLive = part.streaming && streamed.length >= part.text.length;
  const render = ({ text }: { text: string }) =>
    message.role === "user" ? (
      <p className="wrap-anywhere whitespace-pre-wrap text-base">{text}</p>
    ) : (
      <Markdown text={text} />
    );
  const content = isLive ? render({ text: streamed }) : <WholePart<ProsePart> {...props}>{render}</WholePart>;

  if (!part.text && !streamed) return null;
  if (part.type === "text") return <div className="py-1.5">{content}</div>;
  return (
    <Fold id={keyOfPart(props)} icon={Brain} label={part.streaming ? "Thinking…" : "Reasoning"}>
      <div className="border-l-2 pl-3 text-muted">{content}</div>
    </Fold>
  );
}

const noteIcons: Record<NotePart["kind"], LucideIcon> = {
  compaction: FoldVertical,
  retry: RotateCw,
  context: Info,
  result: Braces,
  unknown: CircleHelp,
};

export function Note(props: PartProps<NotePart>) {
  const { kind, title, text } = props.part;
  const language = kind === "result" || kind === "unknown" ? "json" : undefined;
  const body = (note: NotePart) => (
    <Panel>
      <Code code={note.text} language={language} label={title} />
    </Panel>
  );
  return (
    <Fold id={keyOfPart(props)} icon={noteIcons[kind]} label={title} openAtFirst={kind === "result"}>
      {text && <WholePart {...props}>{body}</WholePart>}
    </Fold>
  );
}

export function Attachment({ session, message, part }: PartProps<FilePart>) {
  const href = part.stored
    ? `/api${session.source.path}/messages/${message.id}/files/${encodeURIComponent(part.id)}`
    : undefined;
  return (
    <a
      href={href}
      target="_blank"
      rel="noreferrer"
      className="my-1.5 mr-2 inline-block max-w-full overflow-hidden rounded-md border bg-surface align-top text-xs"
    >
      {href && isInlineImage(part.mime) && (
        // biome-ignore lint/performance/noImgElement: the optimiser cannot read a route that needs sign-in
        <img src={href} alt="" loading="lazy" className="h-40 min-w-full border-b object-contain" />
      )}
      <span className="flex items-center gap-1.5 px-2 py-1">
        <Paperclip className="size-3 shrink-0 text-muted" />
        <span className="truncate">{part.name}</span>
      </span>
    </a>
  );
}
