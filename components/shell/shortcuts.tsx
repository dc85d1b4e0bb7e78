import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { Key } from "@/components/ui/badge";
import { Dialog } from "@/components/ui/dialog";
import { moveInList, typingPlaces } from "@/components/ui/keys";
import { destinations } from "./destinations";

export type Overlay = "palette" | "keys" | "more";

export function useShortcuts(open: (overlay: Overlay) => void): void {
  const router = useRouter();
  useEffect(() => {
    let previousKey = "";
    const plainKeys: Record<string, () => void> = {
      j: () => moveInList(1),
      k: () => moveInList(-1),
      "/": () => document.querySelector<HTMLElement>("input[type=search]")?.focus(),
      "?": () => open("keys"),
    };

    function actionFor({ key, ctrlKey, metaKey, altKey, target }: KeyboardEvent): (() => void) | undefined {
      if (ctrlKey || metaKey) return key === "k" ? () => open("palette") : undefined;
      if (altKey || (target as Element).closest(typingPlaces)) return undefined;
      const destination = previousKey === "g" && destinations.find((each) => each.key === key);
      previousKey = key;
      return destination ? () => router.push(destination.href) : plainKeys[key];
    }

    function onKeyDown(event: KeyboardEvent): void {
      const action = actionFor(event);
      if (!action) return;
      event.preventDefault();
      action();
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [open, router]);
}

const shortcuts: [string, string[]][] = [
  ["Go anywhere", ["Ctrl or ⌘", "K"]],
  ["Next in a list", ["j"]],
  ["Previous in a list", ["k"]],
  ["Filter", ["/"]],
  ["Show this list", ["?"]],
  ["Allow the focused request once", ["a"]],
  ["Allow it always", ["w"]],
  ["Reject it", ["r"]],
  ["Select it", ["x"]],
  ["Allow the selected requests", ["Shift", "A"]],
  ["Reject the selected requests", ["Shift", "R"]],
  ...destinations.map(({ label, key }): [string, string[]] => [`Go to ${label}`, ["g", key]]),
];

export function ShortcutList({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Keyboard shortcuts" wide onClose={onClose}>
      <dl className="gap-x-12 sm:columns-2">
        {shortcuts.map(([label, keys]) => (
          <div key={label} className="flex h-7 break-inside-avoid items-center justify-between">
            <dt>{label}</dt>
            <dd className="flex gap-1">
              {keys.map((key) => (
                <Key key={key}>{key}</Key>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
