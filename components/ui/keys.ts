import type { KeyboardEvent as ReactKeyboardEvent } from "react";
import { useEffect } from "react";

/** Safari sends the Enter that confirms a candidate after composition has ended, marked only by this code. */
const belongsToInputMethod = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

/** Keeps keys that belong to an input method from every shortcut and form, so no text box has to. */
export function useInputMethodGuard(): void {
  useEffect(() => {
    function guard(event: KeyboardEvent): void {
      if (!belongsToInputMethod(event)) return;
      event.stopImmediatePropagation();
      if (event.key === "Enter" && !event.isComposing) event.preventDefault();
    }
    window.addEventListener("keydown", guard, { capture: true });
    return () => window.removeEventListener("keydown", guard, { capture: true });
  }, []);
}

/** Where a plain key is never a shortcut. */
export const typingPlaces = "input:not([type=checkbox]), textarea, select, dialog, [contenteditable]";

/** Moves focus among the page's `data-list-item` elements. */
export function moveInList(step: 1 | -1): void {
  const items = [...document.querySelectorAll<HTMLElement>("[data-list-item]")];
  const current = items.findIndex((item) => item.contains(document.activeElement));
  items[Math.max(0, current + step)]?.focus();
}

/**
 * Clicks the control inside the listening element that declares the key in `aria-keyshortcuts`.
 * A key that is held down, or typed into a field or a dialog, does nothing.
 */
export function pressShortcut(event: ReactKeyboardEvent): void {
  const { key, shiftKey, repeat, ctrlKey, metaKey, altKey, target, currentTarget } = event;
  if (repeat || ctrlKey || metaKey || altKey || !/^[a-z]$/i.test(key)) return;
  if ((target as Element).closest(typingPlaces)) return;
  const control = currentTarget.querySelector<HTMLElement>(
    `[aria-keyshortcuts="${shiftKey ? "Shift+" : ""}${key.toUpperCase()}"]`,
  );
  if (!control) return;
  event.preventDefault();
  control.click();
}
