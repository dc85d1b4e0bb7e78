"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { FileUp, MessageSquare, MessageSquareDiff } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useQueryStates } from "nuqs";
import { type DragEvent, useRef, useState } from "react";
import { Facts, Status } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Ago } from "@/components/ui/clock";
import { DialogButton, ErrorDialog } from "@/components/ui/dialog-parts";
import { Segmented } from "@/components/ui/form";
import { FilterBar, PageHeader } from "@/components/ui/page";
import { Pager, usePager } from "@/components/ui/pager";
import { EmptyState, Loaded } from "@/components/ui/states";
import { reviewFilters } from "@/lib/contracts/filters";
import { hasScope } from "@/lib/contracts/roles";
import type { Share, SharesQuery } from "@/lib/contracts/shares";
import { useActor } from "@/lib/queries/actor";
import { sharesQuery, usePreviewFile } from "@/lib/queries/shares";
import { describeAudience } from "./audience-fields";
import { RevokeDialog } from "./revoke-dialog";

const lists = [
  ["waiting", "Waiting for me"],
  ["mine", "Shared by me"],
  ["all", "All"],
] as const;

function ReviewState({ reviewers }: Pick<Share, "reviewers">) {
  const has = (state: string) =>
    reviewers.some((each) => each.state === state && !(state === "approved" && each.outdated));
  if (has("changes-requested")) return <Status tone="bad">Changes requested</Status>;
  if (has("requested")) return <Status tone="warn">In review</Status>;
  return has("approved") && <Status tone="good">Approved</Status>;
}

function ShareRow({ share }: { share: Share }) {
  const { id, title, project, owner, openThreads, updatedAt, canRevoke } = share;
  const summary = (
    <>
      <span className="min-w-0 flex-1 basis-40">
        <span className={`block truncate font-medium ${title === null ? "text-muted" : ""}`}>
          {title ?? "Not shared with you"}
        </span>
        <Facts
          items={[`${owner.name}, ${describeAudience(share)}`, project, <Ago key="age" at={updatedAt} />]}
        />
      </span>
      {openThreads > 0 && (
        <span className="flex items-center gap-1 text-muted tabular-nums">
          <MessageSquare role="img" aria-label="Open threads" className="size-3.5" />
          {openThreads}
        </span>
      )}
      <ReviewState reviewers={share.reviewers} />
    </>
  );
  const classes = "flex min-w-0 flex-1 flex-wrap items-center gap-x-4 py-2.5 pr-2 pl-4 sm:pl-6";
  return (
    <li className="flex items-center pr-2 hover:bg-sunken sm:pr-4">
      {title === null ? (
        <div className={classes}>{summary}</div>
      ) : (
        <Link
          href={`/reviews/${id}`}
          prefetch={false}
          data-list-item
          className={`${classes} focus-visible:-outline-offset-2`}
        >
          {summary}
        </Link>
      )}
      {canRevoke && (
        <DialogButton
          look="quiet"
          label="Revoke…"
          render={(close) => <RevokeDialog id={id} onRevoked={close} onClose={close} />}
        />
      )}
    </li>
  );
}

function NoShares({ list }: Pick<SharesQuery, "list">) {
  if (list === "waiting")
    return (
      <EmptyState icon={MessageSquareDiff} title="Nothing waits for your review">
        A share shows here when someone asks you to review it.
      </EmptyState>
    );
  return (
    <EmptyState
      icon={MessageSquareDiff}
      title="Nothing is shared yet"
      action={<ButtonLink href="/sessions">Choose a session</ButtonLink>}
    >
      Share a session from its page, drop a file from <code>opencode export</code> here, or run{" "}
      <code>wheelhouse share</code>.
    </EmptyState>
  );
}

/** `usualList` is shown when the address names none. */
export function ReviewsPage({ usualList }: { usualList: SharesQuery["list"] }) {
  const [filters, setFilters] = useQueryStates(reviewFilters);
  const list = filters.list ?? usualList;
  const query = useQuery({
    ...sharesQuery({ list, cursor: filters.cursor }),
    placeholderData: keepPreviousData,
  });
  const pager = usePager(filters.cursor, (cursor) => setFilters({ cursor }, { history: "push" }));
  const canShare = hasScope(useActor(), "shares:create");
  const router = useRouter();
  const upload = usePreviewFile();
  const picker = useRef<HTMLInputElement>(null);
  const [isOver, setIsOver] = useState(false);
  const take = (files: FileList | null) =>
    files?.[0] && upload.mutate(files[0], { onSuccess: ({ id }) => router.push(`/reviews/${id}`) });

  function onDrag(event: DragEvent): void {
    if (!canShare || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setIsOver(event.type === "dragover");
    if (event.type === "drop") take(event.dataTransfer.files);
  }

  return (
    <section
      aria-label="Reviews"
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
      className="relative flex min-h-0 flex-1 flex-col"
    >
      <PageHeader title="Reviews">
        {canShare && (
          <Button busy={upload.isPending} onClick={() => picker.current?.click()}>
            {!upload.isPending && <FileUp />}Share a file…
          </Button>
        )}
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ target }) => {
            take(target.files);
            target.value = "";
          }}
        />
      </PageHeader>
      <FilterBar>
        <Segmented
          label="Which reviews"
          value={list}
          options={lists}
          onChange={(next) => setFilters({ list: next, cursor: null })}
        />
      </FilterBar>
      <div aria-busy={query.isPlaceholderData} className="relative min-h-0 flex-1 overflow-y-auto">
        <Loaded query={query}>
          {({ items, nextCursor }) => (
            <>
              {items.length === 0 && <NoShares list={list} />}
              <ul aria-label="Shares" className="divide-y">
                {items.map((share) => (
                  <ShareRow key={share.id} share={share} />
                ))}
              </ul>
              <Pager {...pager} next={nextCursor} busy={query.isPlaceholderData} />
            </>
          )}
        </Loaded>
      </div>
      {isOver && (
        <p className="pointer-events-none absolute inset-2 grid place-items-center rounded-lg border-2 border-accent border-dashed bg-surface/90 font-medium text-base">
          Drop the export to preview it
        </p>
      )}
      <ErrorDialog title="This file cannot be shared" change={upload} />
    </section>
  );
}
