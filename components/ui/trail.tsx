import { ChevronRight } from "lucide-react";
import Link from "next/link";

/** The pages above this one, to stand before its heading. */
export function Trail({ steps }: { steps: { href: string; title: string }[] }) {
  return steps.map(({ href, title }) => (
    <Link
      key={href}
      href={href}
      className="flex min-w-0 max-w-48 items-center gap-1.5 text-muted first:shrink-0 hover:text-ink"
    >
      <span className="truncate">{title}</span>
      <ChevronRight className="size-3.5 shrink-0" />
    </Link>
  ));
}
