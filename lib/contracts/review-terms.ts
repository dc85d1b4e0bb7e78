import { formatBytes } from "./format";
import type { Anchor, Thread } from "./shares";

export const verdicts = ["approved", "changes-requested"] as const;
export const verdictLabels = {
  requested: "Asked to review",
  approved: "Approved",
  "changes-requested": "Requested changes",
} as const;
export const reviewLists = ["waiting", "mine", "all"] as const;

export const maxCommentLength = 10_000;
export const maxUploadBytes = 50 * 1024 * 1024;
export const uploadTooLarge = `The file is larger than ${formatBytes(maxUploadBytes)}.`;

export const keyOfAnchor = ({ messageId, partId, line }: Anchor) =>
  JSON.stringify([messageId, partId, line?.path, line?.side, line?.number]);

/** Cut at the readers' names that follow an `@`, which are the pieces with an odd index. */
export function splitMentions(text: string, names: string[]): string[] {
  const spelled = names.toSorted((a, b) => b.length - a.length).map(RegExp.escape);
  // Chinese puts no space around a name, so only a Latin letter or a digit is taken to continue one.
  return names.length > 0
    ? text.split(new RegExp(`(?<![\\w.])@(${spelled.join("|")})(?![\\p{Script=Latin}\\d])`, "iu"))
    : [text];
}

const quoted = (text: string) => text.replace(/^/gm, "> ");

/** The prompt that takes comments back to the agent. */
export function composeFeedback(threads: Thread[], note: string): string {
  const points = threads.map(({ subject, comments }, index) =>
    [
      `${index + 1}. ${subject?.label ?? "In general"}`,
      subject?.quote && quoted(subject.quote),
      ...comments.map(({ author, body }) => body && `${author.name}: ${body}`),
    ]
      .filter(Boolean)
      .join("\n"),
  );
  return [note.trim() || "Please address these review comments.", ...points].join("\n\n");
}
