import { useQuery } from "@tanstack/react-query";
import { MessageSquareText, Search, Share2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { exportItems } from "@/components/transcript/export-items";
import { Button } from "@/components/ui/button";
import { ErrorDialog } from "@/components/ui/dialog-parts";
import { Menu } from "@/components/ui/menu";
import { searchUrl } from "@/lib/contracts/filters";
import type { SessionDetail } from "@/lib/contracts/sessions";
import { sharesQuery, usePreviewShare } from "@/lib/queries/shares";

export function SessionActions({ session: { id, canAct } }: { session: SessionDetail }) {
  const router = useRouter();
  const preview = usePreviewShare();
  const [shared] = useQuery(sharesQuery({ session: id })).data?.items ?? [];
  const open = (share: { id: string }) => router.push(`/reviews/${share.id}`);
  const items = [
    ...(shared ? [{ label: "Open its review", icon: MessageSquareText, run: () => open(shared) }] : []),
    { label: "Find in this session", icon: Search, run: () => router.push(searchUrl({ session: id })) },
    ...exportItems(`/sessions/${id}`),
  ];
  return (
    <span className="-my-1 ml-2 flex items-center gap-1">
      {canAct && (
        <Button
          aria-label="Share"
          busy={preview.isPending}
          onClick={() => preview.mutate(id, { onSuccess: open })}
        >
          {!preview.isPending && <Share2 />}
          <span className="max-sm:hidden">Share</span>
        </Button>
      )}
      <Menu label="More actions" items={items} />
      <ErrorDialog title="This cannot be shared" change={preview} />
    </span>
  );
}
