import { Ban, EyeOff, MessageSquarePlus, MessagesSquare, RefreshCw, Users } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import type { LineComments } from "@/components/code/changed-files";
import { exportItems } from "@/components/transcript/export-items";
import { MarginContext, type Spot } from "@/components/transcript/margin";
import { Button, IconButton } from "@/components/ui/button";
import { Ago } from "@/components/ui/clock";
import { DetailHeader } from "@/components/ui/detail-header";
import { DialogButton, ErrorDialog } from "@/components/ui/dialog-parts";
import { Menu, type MenuItem } from "@/components/ui/menu";
import { Trail } from "@/components/ui/trail";
import { keyOfAnchor } from "@/lib/contracts/review-terms";
import { hasScope } from "@/lib/contracts/roles";
import type { Anchor, ShareDetail } from "@/lib/contracts/shares";
import { useActor } from "@/lib/queries/actor";
import { usePreviewUpdate } from "@/lib/queries/shares";
import { AccessDialog } from "./access-dialog";
import { describeAudience } from "./audience-fields";
import { CommentsTab } from "./comments-tab";
import { ReviewContext, useReview, useReviewState } from "./review-context";
import { Reviewers, VerdictDialog } from "./reviewers";
import { RevokeDialog } from "./revoke-dialog";
import { factsOf, Outline, SnapshotView } from "./snapshot-view";
import { ThreadsAt } from "./thread-card";

const anchorsOf = ({ message, part, isMain }: Spot): Anchor[] => [
  ...(part?.type === "tool" ? [{ messageId: message.id, partId: part.id }] : []),
  ...(isMain ? [{ messageId: message.id }] : []),
];

function Beside(spot: Spot) {
  const { open } = useReview();
  const [anchor] = anchorsOf(spot);
  return (
    anchor && (
      <IconButton
        label={`Comment on this ${anchor.partId ? "tool call" : "message"}`}
        icon={MessageSquarePlus}
        onClick={() => open(keyOfAnchor(anchor))}
      />
    )
  );
}

const Below = (spot: Spot) =>
  anchorsOf(spot).map((anchor) => (
    <ThreadsAt key={keyOfAnchor(anchor)} anchor={anchor} className="my-2 sm:mr-8 sm:ml-5.5" />
  ));

const margin = { Beside, Below };

function Header({ share, isOwner, canEdit }: { share: ShareDetail; isOwner: boolean; canEdit: boolean }) {
  const { id, session } = share;
  const router = useRouter();
  const update = usePreviewUpdate(id);
  const [isRevoking, setIsRevoking] = useState(false);
  const preview = (latest: boolean) =>
    update.mutate(latest, { onSuccess: (draft) => router.push(`/reviews/${draft.id}`) });
  const canUpdate = canEdit && session?.canAct;
  const items: (MenuItem | false | null | undefined)[] = [
    session && {
      label: "Open the session",
      icon: MessagesSquare,
      run: () => router.push(`/sessions/${session.id}`),
    },
    canUpdate && { label: "Update to the latest turn…", icon: RefreshCw, run: () => preview(true) },
    canEdit && { label: "Mask or trim more…", icon: EyeOff, run: () => preview(false) },
    ...exportItems(`/shares/${id}`),
    share.canRevoke && { label: "Revoke…", icon: Ban, run: () => setIsRevoking(true) },
  ];
  const facts = [
    `${share.owner.name}, ${describeAudience(share)}`,
    share.project,
    ...factsOf(share),
    <span key="age">
      {share.createdAt < share.updatedAt - 1000 ? "updated" : "shared"} <Ago at={share.updatedAt} />
    </span>,
  ];
  return (
    <DetailHeader
      before={<Trail steps={[{ href: "/reviews", title: "Reviews" }]} />}
      title={share.title}
      facts={facts}
    >
      {canUpdate && session.hasNewer && (
        <Button busy={update.isPending} onClick={() => preview(true)}>
          {!update.isPending && <RefreshCw />}Add new turns…
        </Button>
      )}
      {canEdit && (
        <DialogButton
          label={
            <>
              <Users />
              Access
            </>
          }
          render={(close) => <AccessDialog share={share} onClose={close} />}
        />
      )}
      {!isOwner && (
        <DialogButton look="primary" label="Review…" render={(close) => <VerdictDialog onClose={close} />} />
      )}
      <Menu label="More actions" items={items.filter((item): item is MenuItem => Boolean(item))} />
      {isRevoking && (
        <RevokeDialog
          id={id}
          onRevoked={() => router.replace("/reviews?list=mine")}
          onClose={() => setIsRevoking(false)}
        />
      )}
      <ErrorDialog title="This cannot be updated" change={update} />
    </DetailHeader>
  );
}

export function ReviewView({ share }: { share: ShareDetail }) {
  const actor = useActor();
  const review = useReviewState(share);
  const isOwner = share.owner.id === actor.id;
  const canEdit = isOwner && hasScope(actor, "shares:create");
  const onLines: LineComments = {
    begin: (anchor) => review.open(keyOfAnchor(anchor)),
    render: (anchor) => <ThreadsAt anchor={anchor} className="border-y bg-sunken p-2 *:max-w-2xl sm:pl-12" />,
  };
  const panel = (
    <>
      <Reviewers canAsk={canEdit} />
      <Outline turns={share.turns} />
    </>
  );
  return (
    <ReviewContext value={review}>
      <Header share={share} isOwner={isOwner} canEdit={canEdit} />
      <MarginContext value={margin}>
        <SnapshotView
          path={`/shares/${share.id}`}
          snapshot={share}
          panel={{ label: "Outline", content: panel }}
          comments={{ label: `Comments ${review.threads.length}`, content: <CommentsTab />, onLines }}
        />
      </MarginContext>
    </ReviewContext>
  );
}
