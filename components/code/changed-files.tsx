import { useInfiniteQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { ChevronRight, FileDiff, Plus } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Segmented } from "@/components/ui/form";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { ChangedFile, FileEdit } from "@/lib/contracts/file-changes";
import { plural } from "@/lib/contracts/format";
import type { DiffLine } from "@/lib/contracts/parse-diff";
import type { Anchor } from "@/lib/contracts/shares";
import { changesQuery, type TranscriptSource } from "@/lib/queries/transcript";
import { diffClasses } from "./diff";
import { Exact } from "./exact";

export type DiffStyle = "unified" | "split";

/** How a page lets lines be commented on. */
export interface LineComments {
  begin(anchor: Anchor): void;
  render(anchor: Anchor): ReactNode;
}

const foldedFromLines = 400;

/** Each run of removed lines stands beside the added ones that follow it. */
function pairLines(lines: DiffLine[]): (DiffLine | undefined)[][] {
  const rows: (DiffLine | undefined)[][] = [];
  let unpaired = 0;
  for (const line of lines) {
    const partner = line.kind === "added" && unpaired > 0 ? rows.at(-unpaired--) : undefined;
    if (partner) partner[1] = line;
    else
      rows.push(
        {
          removed: [line, undefined],
          added: [undefined, line],
          same: [line, line],
          hunk: [line],
          file: [line],
        }[line.kind],
      );
    if (line.kind !== "added") unpaired = line.kind === "removed" ? unpaired + 1 : 0;
  }
  return rows;
}

function Cell({
  line,
  number,
  onComment,
}: {
  line: DiffLine | undefined;
  number: number | undefined;
  onComment?: () => void;
}) {
  if (!line) return <div className="flex-1 bg-sunken" />;
  const gutter = "w-12 shrink-0 select-none self-start pr-3 text-right text-muted";
  return (
    <div className={clsx("group/line flex min-w-0 flex-1", diffClasses[line.kind])}>
      {onComment && number !== undefined ? (
        <button
          type="button"
          aria-label={`Comment on ${line.kind === "removed" ? "removed " : ""}line ${number}`}
          onClick={onComment}
          className={clsx(gutter, "relative hover:text-ink")}
        >
          <Plus className="absolute top-0.5 left-1 size-4 rounded bg-accent-solid p-0.5 text-on-accent opacity-0 group-focus-within/line:opacity-100 group-hover/line:opacity-100" />
          {number}
        </button>
      ) : (
        <span className={gutter}>{number}</span>
      )}
      <span className="wrap-anywhere min-w-0 whitespace-pre-wrap pr-2">
        <Exact text={line.text.replace(/\r$/, "")} />
      </span>
    </div>
  );
}

function EditLines({
  path,
  edit,
  style,
  comments,
}: {
  path: string;
  edit: FileEdit;
  style: DiffStyle;
  comments?: LineComments;
}) {
  const { messageId, partId, lines } = edit;
  const anchorOf = ({ kind, number = 0 }: DiffLine): Anchor => ({
    messageId,
    partId,
    line: { path, side: kind === "removed" ? "old" : "new", number },
  });
  return (style === "split" ? pairLines(lines) : lines.map((line) => [line])).map((row, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: a line is known only by its place
    <Fragment key={index}>
      <div className="flex divide-x font-mono text-xs leading-5">
        {row.map((line, side) => (
          <Cell
            key={side === 0 ? "left" : "right"}
            line={line}
            number={(row.length > side + 1 && line?.oldNumber) || line?.number}
            onComment={comments && line && (() => comments.begin(anchorOf(line)))}
          />
        ))}
      </div>
      {[...new Set(row)].map(
        (line) =>
          line?.number !== undefined && (
            <Fragment key={line.kind}>{comments?.render(anchorOf(line))}</Fragment>
          ),
      )}
    </Fragment>
  ));
}

function FileCard({
  file: { path, added, removed, edits },
  ...props
}: {
  file: ChangedFile;
  style: DiffStyle;
  comments?: LineComments;
}) {
  const [isOpen, setIsOpen] = useState(
    edits.reduce((sum, { lines }) => sum + lines.length, 0) < foldedFromLines,
  );
  return (
    <section aria-label={path} className="overflow-clip rounded-lg border">
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setIsOpen(!isOpen)}
        className="flex min-h-10 w-full items-center gap-2 bg-sunken px-3 text-left focus-visible:-outline-offset-2"
      >
        <ChevronRight
          className={clsx("size-3.5 shrink-0 text-muted transition-transform", isOpen && "rotate-90")}
        />
        <span className="wrap-anywhere mr-auto font-medium font-mono text-xs">
          <Exact text={path} />
        </span>
        <span className="text-good text-xs tabular-nums">+{added}</span>
        <span className="text-bad text-xs tabular-nums">−{removed}</span>
      </button>
      {isOpen &&
        edits.map((edit, index) => (
          <div key={edit.messageId + edit.partId} className="border-t">
            {(edits.length > 1 || edit.isWhole || edit.isHidden) && (
              <p className="border-b px-3 py-1 text-muted text-xs">
                {[
                  edits.length > 1 && `Change ${index + 1} of ${edits.length}`,
                  edit.isWhole && "Written whole",
                  edit.isHidden && "Left out of this share",
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </p>
            )}
            <EditLines path={path} edit={edit} {...props} />
            {edit.clipped && (
              <p className="border-t px-3 py-1 text-muted text-xs">
                This is cut short. Its tool call in the conversation has all of it.
              </p>
            )}
          </div>
        ))}
    </section>
  );
}

export function ChangedFiles({
  source,
  style,
  onStyle,
  comments,
}: {
  source: TranscriptSource;
  style: DiffStyle;
  onStyle(style: DiffStyle): void;
  comments?: LineComments;
}) {
  const query = useInfiniteQuery(changesQuery(source));
  return (
    <div className="relative min-h-0 flex-1 space-y-3 overflow-y-auto p-4 sm:px-6">
      <Loaded query={query}>
        {({ pages }) =>
          pages[0]?.total === 0 ? (
            <EmptyState icon={FileDiff} title="No files changed">
              No tool call here edited or wrote a file. What a shell command changes is not listed.
            </EmptyState>
          ) : (
            <>
              <div className="flex items-center justify-between gap-3">
                <p className="text-muted">
                  {plural(pages[0]?.total ?? 0, "file")}, without what shell commands changed
                </p>
                <Segmented
                  label="Diff style"
                  value={style}
                  options={[
                    ["unified", "Unified"],
                    ["split", "Split"],
                  ]}
                  onChange={onStyle}
                />
              </div>
              {pages
                .flatMap(({ items }) => items)
                .map((file) => (
                  <FileCard key={file.path} file={file} style={style} comments={comments} />
                ))}
              {query.hasNextPage && (
                <Button
                  className="w-full"
                  busy={query.isFetchingNextPage}
                  onClick={() => query.fetchNextPage()}
                >
                  Show more files
                </Button>
              )}
            </>
          )
        }
      </Loaded>
    </div>
  );
}
