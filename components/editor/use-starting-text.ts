import { type QueryClient, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { setFields } from "@/lib/contracts/definitions/edit-fields";
import { readFields } from "@/lib/contracts/definitions/edit-text";
import type { EditorParams } from "@/lib/contracts/definitions/links";
import { templates } from "@/lib/contracts/definitions/templates";
import { fileQuery, overrideQuery, revisionQuery } from "@/lib/queries/definitions";
import type { Document } from "./use-document";

async function fetchStart(
  client: QueryClient,
  { placeId, located, type }: Document,
  { template, copy, override, revision }: EditorParams,
): Promise<string> {
  const { kind, name } = located;
  if (revision) return (await client.fetchQuery(revisionQuery(placeId, revision))).text;
  if (override)
    return (await client.fetchQuery({ ...overrideQuery(placeId, kind, override), staleTime: 0 })).text;
  if (!copy) return templates[kind].find(({ id }) => id === template)?.textFor(name) ?? "";
  const text = (await client.fetchQuery(fileQuery(placeId, copy))).text ?? "";
  // With the original's name in it, the copy would take its place.
  return readFields(text)?.name === undefined ? text : setFields(type, text, { name });
}

/** Gives a file that does not exist yet its first draft. */
export function useStartingText(document: Document, params: EditorParams) {
  const client = useQueryClient();
  const { template, copy, override, revision } = params;
  const isNeeded =
    document.file.version === null && !document.draft && Boolean(template ?? copy ?? override ?? revision);
  const query = useQuery({
    queryKey: ["fixed", "start", params.in, params.path],
    queryFn: () => fetchStart(client, document, params),
    enabled: isNeeded,
    gcTime: 0,
  });
  useEffect(() => {
    if (isNeeded && query.data !== undefined) document.begin(query.data, revision ?? undefined);
  });
  return isNeeded ? query : undefined;
}
