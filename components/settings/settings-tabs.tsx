"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import { settingsTabsFor } from "@/components/shell/destinations";
import { useActor } from "@/lib/queries/actor";

export function SettingsTabs() {
  const path = usePathname();
  return (
    <nav aria-label="Settings" className="flex gap-1">
      {settingsTabsFor(useActor()).map(({ href, label }) => (
        <Link
          key={href}
          href={href}
          aria-current={href === path ? "page" : undefined}
          className="flex h-8 items-center rounded-md px-2.5 font-medium text-muted hover:text-ink aria-[current]:bg-hover aria-[current]:text-ink"
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
