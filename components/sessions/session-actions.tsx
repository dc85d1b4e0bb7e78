import { useQuery } from "@tanstack/react-query";
import {
  Archive,
  ArchiveRestore,
  Eraser,
  FoldVertical,
  GitFork,
  MessageSquareText,
  Pencil,
  Share2,
  SquareTerminal,
  Trash2,
  Undo2,
} from "lucide-react";
import { useRouter } from "next/navigation";
import { exportItems } from "@/components/transcript/export-items";
import { Button } from "@/components/ui/button";
import { ErrorDialog } from "@/components/ui/dialog-parts";
import { Menu, type MenuItem } from "@/components/ui/menu";
import { sharesQuery, usePreviewShare } from "@/lib/queries/shares";
import { useEditSession } from "@/lib/queries/steering";
import { isAtWork } from "./session-state";
import { type OpenDialog, useSteering } from "./steering-context";

const grouped = (groups: (MenuItem | false | undefined)[][]): MenuItem[] =>
  groups
    .map((group) => group.filter((item) => typeof item === "object"))
    .filter((group) => group.length > 0)
    .flatMap((group, place) =>
      group.map((item, index) => ({ ...item, startsGroup: place > 0 && index === 0 })),
    );

export function SessionActions() {
  const { session, isSteered, away, busy, open, fork } = useSteering();
  const { id, canAct, archived, purged, parentId, stale } = session;
  const router = useRouter();
  const preview = usePreviewShare();
  const edit = useEditSession(id);
  const [shared] = useQuery(sharesQuery({ session: id })).data?.items ?? [];
  const openShare = (share: { id: string }) => router.push(`/reviews/${share.id}`);
  const dialog = (name: OpenDialog["name"]) => () => open({ name });

  const steering: MenuItem[] = [
    { label: "Undo the last turn", icon: Undo2, refusal: busy, run: dialog("undo") },
    { label: "Fork", icon: GitFork, refusal: busy, run: () => fork() },
    { label: "Compact", icon: FoldVertical, refusal: busy, run: dialog("compact") },
    { label: "Continue in a terminal", icon: SquareTerminal, run: dialog("terminal") },
    { label: "Rename", icon: Pencil, refusal: away, run: dialog("rename") },
    {
      label: archived ? "Unarchive" : "Archive",
      icon: archived ? ArchiveRestore : Archive,
      refusal: away,
      run: () => edit.mutate({ archived: !archived }),
    },
  ];
  const items = grouped([
    isSteered && !purged ? steering : [],
    [
      shared && { label: "Open its review", icon: MessageSquareText, run: () => openShare(shared) },
      ...(purged ? [] : exportItems(`/sessions/${id}`)),
    ],
    [
      isSteered && { label: "Delete from the server", icon: Trash2, refusal: away, run: dialog("delete") },
      canAct &&
        !parentId &&
        !purged && {
          label: "Purge from the archive",
          icon: Eraser,
          refusal: isAtWork(session) && !stale ? busy : null,
          run: dialog("purge"),
        },
    ],
  ]);
  return (
    <span className="-my-1 ml-2 flex items-center gap-1">
      {canAct && !purged && (
        <Button
          aria-label="Share"
          busy={preview.isPending}
          onClick={() => preview.mutate(id, { onSuccess: openShare })}
        >
          {!preview.isPending && <Share2 />}
          <span className="max-sm:hidden">Share</span>
        </Button>
      )}
      {items.length > 0 && <Menu label="More actions" items={items} />}
      <ErrorDialog title="This cannot be shared" change={preview} />
      <ErrorDialog title="That did not work" change={edit} />
    </span>
  );
}
