import { useQuery } from "@tanstack/react-query";
import { ButtonLink } from "@/components/ui/button";
import { Ago } from "@/components/ui/clock";
import { Card, ListRow } from "@/components/ui/page";
import { editorUrl } from "@/lib/contracts/definitions/links";
import { isGlobalPlace, type Kind, locate } from "@/lib/contracts/definitions/paths";
import { revisionsQuery } from "@/lib/queries/definitions";

/** What is not on disk but can be: drafts of new files, and deleted ones. */
export function UnsavedCard({
  placeId,
  kind,
  drafts,
  existing,
}: {
  placeId: string;
  kind: Kind;
  drafts: string[];
  existing: Set<string>;
}) {
  const isMissing = (path: string) =>
    !existing.has(path) && locate(path, isGlobalPlace(placeId))?.kind === kind;
  const deleted = useQuery(revisionsQuery(placeId)).data?.items ?? [];
  const rows = [
    ...drafts.map((path) => ({
      path,
      facts: ["A draft in this browser"],
      action: "Continue",
      revision: null,
    })),
    ...deleted
      .filter(({ path }) => !drafts.includes(path))
      .map(({ id, path, author, at }) => ({
        path,
        facts: [`Deleted by ${author}`, <Ago key="at" at={at} />],
        action: "Restore",
        revision: id,
      })),
  ].filter(({ path }) => isMissing(path));
  if (rows.length === 0) return null;
  return (
    <Card title="Drafts and deleted files">
      <ul className="divide-y">
        {rows.map(({ path, facts, action, revision }) => (
          <li key={path} className="px-4 py-2.5">
            <ListRow name={path} facts={facts}>
              <ButtonLink prefetch={false} href={editorUrl(kind, { in: placeId, path, revision })}>
                {action}
              </ButtonLink>
            </ListRow>
          </li>
        ))}
      </ul>
    </Card>
  );
}
