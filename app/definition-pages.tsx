import { cookies } from "next/headers";
import { DefinitionsPage } from "@/components/definitions/definitions-page";
import { EditorPage } from "@/components/editor/editor-page";
import { loadEditorParams, loadListFilters } from "@/lib/contracts/definitions/links";
import type { Kind } from "@/lib/contracts/definitions/paths";
import { listPlaces } from "@/lib/contracts/definitions/place-choices";
import { definitionsQuery, definitionUsageQuery, fileQuery } from "@/lib/queries/definitions";
import { projectsQuery } from "@/lib/queries/options";
import { listDefinitions, openDefinition } from "@/lib/server/definitions/read-definitions";
import { listDefinitionUsage } from "@/lib/server/definitions/read-usage";
import { listProjects } from "@/lib/server/projects/list-projects";
import type { Context } from "@/lib/server/runtime";
import { listServers } from "@/lib/server/servers/read-servers";
import { Prefetched, pageContext, prefetch, type SearchParams } from "./page-context";

interface Props {
  searchParams: SearchParams;
}

export async function readPlaces(context: Context) {
  const [projects, servers] = await Promise.all([
    listProjects(context, { limit: 500 }),
    listServers(context, { limit: 500 }),
  ]);
  const places = listPlaces(projects.items, servers.items);
  // The page must not wait for a server that does not answer.
  const isInReach = (id: string) =>
    places.some((place) => place.id === id && place.server.state !== "offline");
  const lastOpened = (await cookies()).get("wheelhouse-place")?.value;
  const usual = (places.find(({ id }) => id === lastOpened) ?? places[0])?.id;
  return { usual, isInReach, query: prefetch(projectsQuery(), async () => projects) };
}

export async function ListPage({ kind, searchParams }: Props & { kind: Kind }) {
  const context = await pageContext();
  const { in: named, cursor } = await loadListFilters(searchParams);
  const { usual, isInReach, query } = await readPlaces(context);
  const id = named ?? usual ?? "";
  const queries = [
    prefetch(definitionsQuery(id, kind, cursor), () =>
      listDefinitions(context, id, { kind, limit: 500, cursor: cursor ?? undefined }),
    ),
    prefetch(definitionUsageQuery(id), () => listDefinitionUsage(context, id)),
  ];
  return (
    <Prefetched queries={[query, ...(isInReach(id) ? queries : [])]}>
      <DefinitionsPage kind={kind} usualPlaceId={usual} />
    </Prefetched>
  );
}

export async function EditPage({ searchParams }: Props) {
  const context = await pageContext();
  const { in: id, path } = await loadEditorParams(searchParams);
  const { isInReach, query } = await readPlaces(context);
  const file = prefetch(fileQuery(id, path), () => openDefinition(context, id, path));
  return (
    <Prefetched queries={isInReach(id) ? [query, file] : [query]}>
      <EditorPage />
    </Prefetched>
  );
}
