import { Exact } from "@/components/code/exact";
import type { ReachKind } from "@/lib/contracts/grants";

export const reachLabels: Record<ReachKind, string> = {
  exact: "Exactly this",
  command: "Commands that start like this",
  path: "This path",
  folder: "Anything in this folder",
  origin: "Any page of this site",
  subagent: "This subagent",
};

export function Pattern({ text }: { text: string }) {
  return (
    <code className="wrap-anywhere line-clamp-4 whitespace-pre-wrap font-normal text-ink text-xs leading-5">
      <Exact text={text} />
    </code>
  );
}
