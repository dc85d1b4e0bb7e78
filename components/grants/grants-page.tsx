"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useQueryStates } from "nuqs";
import { useServers } from "@/components/servers/server-status";
import { Ago, When } from "@/components/ui/clock";
import { Segmented } from "@/components/ui/form";
import { Card, CardNote, PageBody } from "@/components/ui/page";
import { Pager, usePager } from "@/components/ui/pager";
import { Loaded } from "@/components/ui/states";
import { wishOf } from "@/lib/contracts/describe-request";
import { grantFilters } from "@/lib/contracts/filters";
import { plural } from "@/lib/contracts/format";
import type { Grant } from "@/lib/contracts/grants";
import { useRevokeGrant } from "@/lib/queries/mutations";
import { grantsQuery } from "@/lib/queries/options";
import { ApprovalRow } from "./approval-row";
import { SavedApprovalsCard } from "./saved-approvals-card";

const states = [
  ["active", "Active"],
  ["ended", "Ended"],
] as const;

function Lifetime({ state, expiresAt, revokedBy }: Grant) {
  if (state === "revoked") return `revoked by ${revokedBy}`;
  if (state === "lapsed") return "ended by a change of access";
  return (
    <>
      {state === "active" ? "expires" : "expired"} <When at={expiresAt} withTime />
    </>
  );
}

function GrantRow({ grant }: { grant: Grant }) {
  const { id, action, reach, pattern, session, checkout, serverName, author, uses, lastUsedAt, canRevoke } =
    grant;
  const revoke = useRevokeGrant(id);
  const scope = session ? (
    <Link key="scope" href={`/sessions/${session.id}`} prefetch={false} className="hover:text-ink">
      in the session “{session.title}”
    </Link>
  ) : (
    `in every session of ${checkout}`
  );
  const use = lastUsedAt ? (
    <span key="use">
      used {plural(uses, "time")}, last <Ago at={lastUsedAt} />
    </span>
  ) : (
    "not used"
  );
  return (
    <ApprovalRow
      pattern={pattern}
      what={[wishOf(action), reach === "exact" && "exactly this", scope, serverName]}
      history={[`by ${author}`, use, <Lifetime key="end" {...grant} />]}
      revoke={canRevoke ? revoke : undefined}
    />
  );
}

export function GrantsPage() {
  const [filters, setFilters] = useQueryStates(grantFilters);
  const query = useQuery({ ...grantsQuery(filters), placeholderData: keepPreviousData });
  const pager = usePager(filters.cursor, (cursor) => setFilters({ cursor }, { history: "push" }));
  const savingServers = useServers().filter(({ access, version }) => access.see && version?.startsWith("2."));
  const switcher = (
    <Segmented
      label="State"
      value={filters.state}
      options={states}
      onChange={(state) => setFilters({ state, cursor: null })}
    />
  );
  return (
    <PageBody narrow>
      <Card title="Grants" action={switcher}>
        <Loaded query={query}>
          {({ items, nextCursor }) => (
            <>
              {items.length === 0 && (
                <CardNote>
                  {filters.state === "active"
                    ? "Choose “Always” on a request, and Wheelhouse answers its repeats for you."
                    : "No grant has expired or been revoked."}
                </CardNote>
              )}
              <ul className="divide-y">
                {items.map((grant) => (
                  <GrantRow key={grant.id} grant={grant} />
                ))}
              </ul>
              <Pager {...pager} next={nextCursor} busy={query.isPlaceholderData} />
            </>
          )}
        </Loaded>
      </Card>
      {savingServers.map((server) => (
        <SavedApprovalsCard key={server.id} server={server} />
      ))}
    </PageBody>
  );
}
