import { createInterface } from "node:readline/promises";
import { AppError } from "@/lib/contracts/errors";
import { plural } from "@/lib/contracts/format";
import { spellOut } from "@/lib/contracts/risks";
import type { RemoteSession } from "@/lib/server/opencode/adapter";
import { directoryKey, isWithin } from "@/lib/server/paths";

/** The numbers in "1, 3-5". Undefined if there is anything else. */
export function readNumbers(typed: string, count: number): number[] | undefined {
  const ranges = typed
    .normalize("NFKC")
    .replace(/\s*[-–]\s*/g, "-")
    .split(/[\s,;、]+/)
    .filter(Boolean)
    .map((word) => {
      const [, first = "0", last = first] = /^(\d+)(?:-(\d+))?$/.exec(word) ?? [];
      return [Number(first), Number(last)] as const;
    });
  if (ranges.length === 0 || ranges.some(([first, last]) => first < 1 || last < first || last > count))
    return undefined;
  return [
    ...new Set(
      ranges.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, step) => first + step)),
    ),
  ];
}

export async function chooseProjects(
  listSessions: () => Promise<RemoteSession[]>,
): Promise<"all" | string[]> {
  if (!process.stdin.isTTY)
    throw new AppError(
      "invalid",
      "Say which projects Wheelhouse may see: --all, or --project with a directory.",
    );
  const counts = new Map<string, number>();
  for (const { checkout } of await listSessions()) counts.set(checkout, (counts.get(checkout) ?? 0) + 1);
  const found = [...counts.keys()];
  const holdsOthers = (top: string) =>
    found.some((other) => other !== top && isWithin(directoryKey(top), directoryKey(other)));

  console.log("\nWhich projects may Wheelhouse see? Each includes all folders below it.");
  for (const [index, directory] of found.entries())
    console.log(
      `  ${index + 1}. ${spellOut(directory)} (${plural(counts.get(directory) ?? 0, "session")}${holdsOthers(directory) ? ", and holds others of this list" : ""})`,
    );
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  terminal.on("SIGINT", () => process.emit("SIGINT"));
  try {
    for (;;) {
      const typed = (await terminal.question('Numbers such as 1 3-5, "all" (later ones too) or "none": '))
        .trim()
        .toLowerCase();
      if (typed === "all") return "all";
      const numbers = typed === "none" ? [] : readNumbers(typed, found.length);
      if (numbers) return numbers.map((number) => found[number - 1] as string);
    }
  } finally {
    terminal.close();
  }
}
