"use client";

import { useQuery } from "@tanstack/react-query";
import { FolderGit2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useQueryState } from "nuqs";
import { usePlaces } from "@/components/definitions/place-picker";
import { LazyPromptBox } from "@/components/prompt/lazy-prompt-box";
import { ButtonLink } from "@/components/ui/button";
import { Select } from "@/components/ui/form";
import { PageBody, PageHeader } from "@/components/ui/page";
import { setPreference } from "@/components/ui/preference";
import { EmptyState } from "@/components/ui/states";
import { isGlobalPlace } from "@/lib/contracts/definitions/paths";
import { projectsQuery } from "@/lib/queries/options";
import { startSession } from "@/lib/queries/steering";

/** `preferred` lists checkouts to begin with, the likeliest first. */
export function NewSessionPage({ preferred }: { preferred: string[] }) {
  const router = useRouter();
  const [chosen, setChosen] = useQueryState("checkout");
  const places = usePlaces().filter(({ id, server }) => !isGlobalPlace(id) && server.access.act);
  const checkoutId =
    [chosen, ...preferred].find((each) => places.some(({ id }) => id === each)) ?? places[0]?.id;
  const checkouts = useQuery(projectsQuery()).data?.items.flatMap((project) => project.checkouts);

  function choose(id: string): void {
    setChosen(id);
    setPreference("place", id);
  }

  return (
    <>
      <PageHeader title="New session" />
      <PageBody narrow>
        {checkoutId ? (
          <div className="space-y-3 sm:pt-[12vh]">
            <div className="flex items-center gap-3">
              <Select
                label="Checkout"
                value={checkoutId}
                options={places.map(({ id, label }) => [id, label] as const)}
                onChange={choose}
              />
              <span className="truncate font-mono text-muted text-xs">
                {checkouts?.find(({ id }) => id === checkoutId)?.directory}
              </span>
            </div>
            <LazyPromptBox
              isMain
              site={`/checkouts/${checkoutId}`}
              name="new"
              placeholder="What should the agent do? / runs a command, and @ names a file or an agent."
              send={(prompt) =>
                startSession(checkoutId, prompt).then(({ id }) => router.push(`/sessions/${id}`))
              }
            />
          </div>
        ) : (
          <EmptyState
            icon={FolderGit2}
            title="No checkout to work in"
            action={<ButtonLink href="/settings">See servers</ButtonLink>}
          >
            A directory appears here once opencode has had a session in it, on a server where you may act.
          </EmptyState>
        )}
      </PageBody>
    </>
  );
}
