import { keepPreviousData, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useDeferredValue } from "react";
import { Snippet } from "@/components/search/hit-list";
import { CardLink } from "@/components/ui/page";
import { PanelSection } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import { searchUrl } from "@/lib/contracts/filters";
import type { SessionDetail } from "@/lib/contracts/sessions";
import { searchQuery } from "@/lib/queries/options";

export function FoundInSession({ session, sought }: { session: SessionDetail; sought: string }) {
  const filters = { session: session.rootId, q: useDeferredValue(sought) };
  const query = useQuery({ ...searchQuery(filters), placeholderData: keepPreviousData });
  return (
    <PanelSection
      title="Matches"
      action={query.data?.nextCursor && <CardLink href={searchUrl(filters)}>See all</CardLink>}
    >
      <Loaded query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="px-1 text-muted">Nothing here has all of these words.</p>
          ) : (
            items.map((hit) => (
              <Link
                key={hit.path}
                href={hit.path}
                prefetch={false}
                className="block rounded-md px-1 py-1.5 hover:bg-sunken focus-visible:-outline-offset-2"
              >
                <span className="block text-muted text-xs">{hit.where}</span>
                <span className="wrap-anywhere line-clamp-3">
                  <Snippet {...hit} />
                </span>
              </Link>
            ))
          )
        }
      </Loaded>
    </PanelSection>
  );
}
