import { Prefetched, pageContextWith, prefetch, readTimeZone, type SearchParams } from "@/app/page-context";
import { AuditCard } from "@/components/audit/audit-card";
import { auditQuerySchema } from "@/lib/contracts/audit";
import { givenFilters, loadAuditFilters } from "@/lib/contracts/filters";
import { auditQuery, peopleQuery } from "@/lib/queries/options";
import { listAudit } from "@/lib/server/audit/read-audit";
import { listPeople } from "@/lib/server/people/people";

export const metadata = { title: "Audit log" };

export default async function Page({ searchParams }: { searchParams: SearchParams }) {
  const context = await pageContextWith("audit:read");
  const [filters, tz] = [await loadAuditFilters(searchParams), await readTimeZone()];
  const queries = [
    prefetch(auditQuery(filters, tz), () =>
      listAudit(context, auditQuerySchema.parse({ ...givenFilters(filters), tz })),
    ),
    prefetch(peopleQuery(), () => listPeople(context, { limit: 500 })),
  ];
  return (
    <Prefetched queries={queries}>
      <AuditCard />
    </Prefetched>
  );
}
