import clsx from "clsx";
import { CircleAlert, TriangleAlert } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Tag } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { editorUrl } from "@/lib/contracts/definitions/links";
import { globalPlaceId, isGlobalPlace, pathFor } from "@/lib/contracts/definitions/paths";
import type {
  Definition,
  DefinitionUsage,
  FileState,
  OtherDefinition,
  PlaceInfo,
  Problem,
} from "@/lib/contracts/definitions/shapes";
import { formatCost, plural, shortModel } from "@/lib/contracts/format";
import { LiveStatus } from "./live-status";
import { displayName } from "./words";

const rowClasses = "flex items-center gap-x-4 px-4 py-2.5";

function Summary({
  name,
  tags,
  description,
  children,
}: {
  name: string;
  tags: ReactNode[];
  description: string | null;
  children?: ReactNode;
}) {
  return (
    <span className="min-w-0 flex-1">
      <span className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
        <span className="truncate font-medium">{name}</span>
        {tags.filter(Boolean).map((tag) => (
          <Tag key={String(tag)}>{tag}</Tag>
        ))}
      </span>
      {description && <span className="block truncate text-muted">{description}</span>}
      {children}
    </span>
  );
}

function Usage({ usage }: { usage: DefinitionUsage | undefined }) {
  return (
    <span
      title="In the last 30 days"
      className="w-40 shrink-0 text-right text-muted tabular-nums max-sm:hidden"
    >
      {usage &&
        (usage.cost === null
          ? plural(usage.uses, "use")
          : `${plural(usage.uses, "call")} · ${formatCost(usage.cost)}`)}
    </span>
  );
}

export function ProblemLine({ severity, line, message, more = 0 }: Problem & { more?: number }) {
  const Icon = severity === "error" ? CircleAlert : TriangleAlert;
  return (
    <span className={clsx("mt-0.5 flex gap-1.5 text-xs", severity === "error" ? "text-bad" : "text-warn")}>
      <Icon className="mt-0.5 size-3 shrink-0" />
      <span className="wrap-anywhere">
        Line {line}: {message} {more > 0 && `And ${plural(more, "other problem")}.`}
      </span>
    </span>
  );
}

interface FileRowProps {
  placeId: string;
  file: Definition;
  state: FileState | undefined;
  usage: DefinitionUsage | undefined;
  hasDraft: boolean;
}

export function FileRow({ placeId, file, state, usage, hasDraft }: FileRowProps) {
  const { kind, name, path, description, mode, model, problems } = file;
  const worst = problems.find(({ severity }) => severity === "error") ?? problems[0];
  const isWhereExpected = path === pathFor(kind, name, isGlobalPlace(placeId));
  return (
    <li>
      <Link
        href={editorUrl(kind, { in: placeId, path })}
        prefetch={false}
        data-list-item
        className={`${rowClasses} hover:bg-sunken focus-visible:bg-sunken focus-visible:-outline-offset-2`}
      >
        <Summary
          name={displayName(kind, name)}
          description={kind === "rules" ? "Given to every agent with each prompt" : description}
          tags={[
            mode,
            model && shortModel(model),
            !isWhereExpected && path.slice(0, path.lastIndexOf("/")),
            hasDraft && "Unsaved draft",
          ]}
        >
          {worst && <ProblemLine {...worst} more={problems.length - 1} />}
        </Summary>
        <Usage usage={usage} />
        <span className="flex shrink-0 justify-end sm:w-24">{state && <LiveStatus {...state} />}</span>
      </Link>
    </li>
  );
}

const originLabels = {
  "built-in": "Built in",
  global: "Global",
  removed: "Removed, but still live",
  elsewhere: "Plugin, link or other folder",
};

export function OtherRow({
  placeId,
  place,
  other,
  usage,
}: {
  placeId: string;
  place: PlaceInfo;
  other: OtherDefinition;
  usage: DefinitionUsage | undefined;
}) {
  const { kind, name, description, mode, hidden, origin, path } = other;
  const override = editorUrl(kind, {
    in: placeId,
    path: pathFor(kind, name, isGlobalPlace(placeId)),
    override: name,
  });
  const label = displayName(kind, name);
  return (
    <li className={rowClasses}>
      <Summary
        name={label}
        description={description}
        tags={[origin === "config" ? path : originLabels[origin], mode, hidden && "hidden"]}
      />
      <Usage usage={usage} />
      <span className="flex shrink-0 flex-wrap justify-end gap-x-1 max-sm:flex-col sm:min-w-24">
        {origin === "global" && path && (
          <ButtonLink
            look="quiet"
            prefetch={false}
            aria-label={`Open ${label}`}
            href={editorUrl(kind, { in: globalPlaceId(place.serverId), path })}
          >
            Open
          </ButtonLink>
        )}
        {!place.cannotSave && origin !== "removed" && origin !== "elsewhere" && (
          <ButtonLink prefetch={false} aria-label={`Override ${label}`} href={override}>
            Override
          </ButtonLink>
        )}
      </span>
    </li>
  );
}
