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

/** Moves focus among the page's `data-list-item` elements. */
export function moveInList(step: 1 | -1): void {
  const items = [...document.querySelectorAll<HTMLElement>("[data-list-item]")];
  const current = items.findIndex((item) => item.contains(document.activeElement));
  items[Math.max(0, current + step)]?.focus();
}
