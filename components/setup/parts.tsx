import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Card, CardNote } from "@/components/ui/page";
import { type EditorParams, editorUrl } from "@/lib/contracts/definitions/links";
import { isGlobalPlace, locate } from "@/lib/contracts/definitions/paths";
import { formatCompact } from "@/lib/contracts/format";

export interface SectionProps {
  placeId: string;
  /** Why this person cannot change files here. */
  cannotSave: string | null;
}

export const aboutTokens = (tokens: number) => `about ${formatCompact(tokens)} tokens`;

export const urlOfFile = (
  { placeId, path }: { placeId: string; path: string },
  more?: Partial<EditorParams>,
) =>
  editorUrl(locate(path, isGlobalPlace(placeId))?.kind ?? "text", {
    in: placeId,
    path,
    view: "source",
    ...more,
  });

export function OpenFile({
  label = "Open",
  template,
  ...file
}: {
  placeId: string;
  path: string;
  label?: string;
  template?: string;
}) {
  return (
    <ButtonLink aria-label={`${label} ${file.path}`} href={urlOfFile(file, { template })}>
      {label}
    </ButtonLink>
  );
}

interface ListCardProps<Item> {
  title: string;
  action?: ReactNode;
  items: Item[];
  nameOf(item: Item): string;
  empty: ReactNode;
  children(item: Item): ReactNode;
}

export function ListCard<Item>({ title, action, items, nameOf, empty, children }: ListCardProps<Item>) {
  return (
    <Card title={title} action={action}>
      {items.length === 0 && <CardNote>{empty}</CardNote>}
      <ul className="divide-y">
        {items.map((item) => (
          <li key={nameOf(item)} aria-label={nameOf(item)} className="space-y-2 px-4 py-2.5">
            {children(item)}
          </li>
        ))}
      </ul>
    </Card>
  );
}

/** What it holds is rendered only while it is open. */
export function Disclosure({
  summary,
  isOpenAtFirst = false,
  className,
  children,
}: {
  summary: ReactNode;
  isOpenAtFirst?: boolean;
  className?: string;
  children: ReactNode;
}) {
  const [isOpen, setIsOpen] = useState(isOpenAtFirst);
  return (
    <div className="space-y-2">
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setIsOpen(!isOpen)}
        className={clsx(
          "wrap-anywhere flex min-h-6 w-full items-center gap-1.5 text-left hover:text-ink",
          className,
        )}
      >
        <ChevronRight
          className={clsx("size-3.5 shrink-0 text-muted transition-transform", isOpen && "rotate-90")}
        />
        {summary}
      </button>
      {isOpen && children}
    </div>
  );
}
