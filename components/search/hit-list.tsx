import Link from "next/link";
import { Facts, Tag } from "@/components/ui/badge";
import { Ago } from "@/components/ui/clock";
import type { Hit } from "@/lib/contracts/search";

export function Snippet({ snippet, highlights }: Pick<Hit, "snippet" | "highlights">) {
  return (
    <>
      {highlights.map(([start, end], index) => (
        <span key={start}>
          {snippet.slice(highlights[index - 1]?.[1] ?? 0, start)}
          <mark className="rounded-sm bg-accent/15 text-ink">{snippet.slice(start, end)}</mark>
        </span>
      ))}
      {snippet.slice(highlights.at(-1)?.[1] ?? 0)}
    </>
  );
}

function HitRow(hit: Hit) {
  const isTitle = hit.messageId === null;
  return (
    <li>
      <Link
        href={hit.path}
        prefetch={false}
        data-list-item
        className="block space-y-0.5 px-4 py-2.5 hover:bg-sunken focus-visible:bg-sunken focus-visible:-outline-offset-2 sm:px-6"
      >
        <span className="flex gap-x-3 max-sm:flex-col sm:items-center">
          <span className="flex min-w-0 flex-1 items-center gap-2">
            <span className="truncate font-medium">{isTitle ? <Snippet {...hit} /> : hit.title}</span>
            {hit.shareId && <Tag>Share</Tag>}
          </span>
          <Facts items={[hit.where, hit.project, <Ago key="age" at={hit.at} />]} />
        </span>
        {!isTitle && (
          <span className="wrap-anywhere line-clamp-2 max-w-4xl text-muted">
            <Snippet {...hit} />
          </span>
        )}
      </Link>
    </li>
  );
}

export function HitList({ hits }: { hits: Hit[] }) {
  return (
    <ul aria-label="Results" className="divide-y">
      {hits.map((hit) => (
        <HitRow key={hit.path} {...hit} />
      ))}
    </ul>
  );
}
