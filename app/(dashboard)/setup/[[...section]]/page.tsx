import { notFound } from "next/navigation";
import { readPlaces } from "@/app/definition-pages";
import { Prefetched, pageContext, prefetch, type SearchParams } from "@/app/page-context";
import { SetupPage } from "@/components/setup/setup-page";
import { type SetupSection, setupSections } from "@/components/shell/destinations";
import { loadListFilters } from "@/lib/contracts/definitions/links";
import { definitionsQuery } from "@/lib/queries/definitions";
import { listDefinitions } from "@/lib/server/definitions/read-definitions";

export const metadata = { title: "Setup" };

export default async function Page({
  params,
  searchParams,
}: {
  params: Promise<{ section?: string[] }>;
  searchParams: SearchParams;
}) {
  const context = await pageContext();
  const section = (await params).section?.join("/") ?? "config";
  if (!Object.hasOwn(setupSections, section)) notFound();
  const { usual, isInReach, query } = await readPlaces(context);
  const id = (await loadListFilters(searchParams)).in ?? usual ?? "";
  const place = prefetch(definitionsQuery(id, "rules"), () =>
    listDefinitions(context, id, { kind: "rules", limit: 500 }),
  );
  return (
    <Prefetched queries={isInReach(id) ? [query, place] : [query]}>
      <SetupPage section={section as SetupSection} usualPlaceId={usual} />
    </Prefetched>
  );
}
