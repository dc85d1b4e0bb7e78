"use client";

import { WifiOff } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import type { Actor } from "@/lib/contracts/roles";
import { ActorContext } from "@/lib/queries/actor";
import { useLiveEvents, useStreamIsDown } from "@/lib/queries/live";
import { CommandPalette } from "./command-palette";
import { MoreDestinations, Navigation } from "./navigation";
import { type Overlay, ShortcutList, useShortcuts } from "./shortcuts";

function StaleBanner() {
  // The server renders the role, and with it which controls there are.
  useLiveEvents(useRouter().refresh);
  return (
    <div role="status">
      {useStreamIsDown() && (
        <p className="flex items-center gap-2 border-warn/25 border-b bg-warn/5 px-4 py-1.5 text-warn sm:px-6">
          <WifiOff className="size-3.5 shrink-0" />
          Live updates are interrupted, so this page may be out of date. Reconnecting…
        </p>
      )}
    </div>
  );
}

export function AppShell({ actor, children }: { actor: Actor; children: ReactNode }) {
  const [overlay, setOverlay] = useState<Overlay>();
  const close = () => setOverlay(undefined);
  useShortcuts(setOverlay);

  return (
    <ActorContext value={actor}>
      <a
        href="#main"
        className="fixed -top-20 left-2 z-10 rounded-md border bg-surface px-3 py-2 focus:top-2"
      >
        Skip to the page
      </a>
      <div className="flex h-dvh flex-col-reverse md:flex-row">
        <Navigation onOpen={setOverlay} />
        <main
          id="main"
          className="flex min-h-0 min-w-0 flex-1 flex-col overflow-hidden bg-surface md:my-2 md:mr-2 md:rounded-lg md:border md:shadow-xs"
        >
          <StaleBanner />
          {children}
        </main>
      </div>
      {overlay === "palette" && <CommandPalette onClose={close} />}
      {overlay === "more" && <MoreDestinations onClose={close} />}
      {overlay === "keys" && <ShortcutList onClose={close} />}
    </ActorContext>
  );
}
