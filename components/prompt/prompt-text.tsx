import { type ComponentProps, type KeyboardEvent, useId, useRef, useState } from "react";
import type { Choices } from "@/lib/contracts/steering";
import type { SitePath } from "@/lib/queries/steering";
import { type Completion, CompletionList, useCompletions, wordBefore } from "./completions";

interface Props extends Omit<ComponentProps<"textarea">, "value"> {
  site: SitePath;
  choices: Choices | undefined;
  value: string;
  onText(text: string): void;
}

// A touch keyboard has no Shift to hold for a new line.
const isSendKey = ({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent) =>
  key === "Enter" && (ctrlKey || metaKey || (!shiftKey && !matchMedia("(pointer: coarse)").matches));

/** Completes `/command`, `@agent` and `@file`. Enter submits its form. */
export function PromptText({ site, choices, value, onText, ...props }: Props) {
  const listId = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  // Undefined while nothing is to be offered.
  const [caret, setCaret] = useState<number>();
  const [moves, setMoves] = useState(0);
  const word = caret === undefined ? undefined : wordBefore(value, caret);
  const completions = useCompletions(site, choices, word);
  const { length } = completions;
  const active = ((moves % length) + length) % length;

  function complete({ text }: Completion): void {
    if (!box.current || caret === undefined) return;
    box.current.setRangeText(`${text} `, caret - (word?.length ?? 0), caret, "end");
    setCaret(undefined);
    onText(box.current.value);
  }

  function actionOf(event: KeyboardEvent): (() => void) | undefined {
    const { key, shiftKey } = event;
    const offered = completions[active];
    if (offered && (key === "Tab" || key === "Enter") && !shiftKey) return () => complete(offered);
    if (offered && key === "ArrowDown") return () => setMoves(active + 1);
    if (offered && key === "ArrowUp") return () => setMoves(active - 1);
    if (offered && key === "Escape") return () => setCaret(undefined);
    return isSendKey(event) ? () => box.current?.form?.requestSubmit() : undefined;
  }

  return (
    <>
      {length > 0 && (
        <CompletionList id={listId} completions={completions} active={active} onChoose={complete} />
      )}
      <textarea
        {...props}
        ref={box}
        aria-label="Prompt"
        aria-autocomplete="list"
        aria-controls={length > 0 ? listId : undefined}
        aria-activedescendant={length > 0 ? `${listId}-${active}` : undefined}
        value={value}
        onChange={({ target }) => {
          setCaret(target.selectionStart);
          setMoves(0);
          onText(target.value);
        }}
        onSelect={({ currentTarget }) => currentTarget.selectionStart !== caret && setCaret(undefined)}
        onBlur={() => setCaret(undefined)}
        onKeyDown={(event) => {
          const action = actionOf(event);
          if (action) event.preventDefault();
          action?.();
        }}
      />
    </>
  );
}
