import { keepPreviousData, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Bot, File, type LucideIcon, SquareSlash } from "lucide-react";
import { useDeferredValue } from "react";
import type { Choices } from "@/lib/contracts/steering";
import { filesQuery, type SitePath } from "@/lib/queries/steering";

export interface Completion {
  /** Replaces the word before the caret. */
  text: string;
  note: string | null;
  icon: LucideIcon;
}

const mostShown = 8;

/** A command's name at the very beginning, or a mention, that ends at the caret. */
export const wordBefore = (text: string, caret: number) =>
  /^\/\S*$|(?<![\w`])@[^\s@]{0,200}$/.exec(text.slice(0, caret))?.[0];

export function useCompletions(
  site: SitePath,
  choices: Choices | undefined,
  word: string | undefined,
): Completion[] {
  const sought = word?.slice(1).toLowerCase() ?? "";
  const isMention = word?.startsWith("@") === true;
  const files = useQuery({
    ...filesQuery(site, useDeferredValue(sought)),
    enabled: isMention && choices !== undefined,
    placeholderData: keepPreviousData,
  });
  if (!word || !choices) return [];

  const rank = (name: string) => name.toLowerCase().indexOf(sought);
  const named = (isMention ? choices.subagents : choices.commands)
    .filter(({ name }) => (isMention ? rank(name) === 0 : rank(name) >= 0))
    .sort((a, b) => rank(a.name) - rank(b.name) || a.name.localeCompare(b.name))
    .map(({ name, description }) => ({
      text: word[0] + name,
      note: description,
      icon: isMention ? Bot : SquareSlash,
    }));
  const paths = (isMention && files.data?.items) || [];
  return [...named, ...paths.map((path) => ({ text: `@${path}`, note: null, icon: File }))].slice(
    0,
    mostShown,
  );
}

interface Props {
  id: string;
  completions: Completion[];
  active: number;
  onChoose(completion: Completion): void;
}

/** Focus stays in the text box, which names the active option as `${id}-${index}`. */
export function CompletionList({ id, completions, active, onChoose }: Props) {
  return (
    <div
      id={id}
      role="listbox"
      aria-label="Completions"
      className="absolute inset-x-0 bottom-full z-10 my-1.5 in-data-main:top-full in-data-main:bottom-auto rounded-lg border bg-surface p-1 shadow-lg"
    >
      {completions.map((completion, index) => (
        <button
          key={completion.text}
          id={`${id}-${index}`}
          type="button"
          role="option"
          tabIndex={-1}
          aria-selected={index === active}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onChoose(completion)}
          className={clsx(
            "flex h-8 w-full items-center gap-2 rounded-md px-2 text-left hover:bg-sunken",
            index === active && "bg-hover",
          )}
        >
          <completion.icon className="size-3.5 shrink-0 text-muted" />
          <span className="truncate font-mono text-xs">{completion.text}</span>
          <span className="min-w-0 flex-1 truncate text-muted text-xs">{completion.note}</span>
        </button>
      ))}
    </div>
  );
}
