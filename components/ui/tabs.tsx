"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { PageHeader } from "./page";

interface Tab {
  href: string;
  label: string;
}

/** Kept when the tab changes. */
type Query = Record<string, string | null>;

// On a phone the row scrolls sideways.
function bringIntoView(tab: HTMLAnchorElement | null): void {
  tab?.scrollIntoView({ block: "nearest", inline: "center" });
}

function Tabs({ label, tabs, query = {} }: { label: string; tabs: Tab[]; query?: Query }) {
  const path = usePathname();
  return (
    <nav aria-label={label} className="flex gap-1 overflow-x-auto [scrollbar-width:none]">
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={{
            pathname: tab.href,
            query: Object.fromEntries(Object.entries(query).filter(([, value]) => value)),
          }}
          ref={tab.href === path ? bringIntoView : undefined}
          aria-current={tab.href === path ? "page" : undefined}
          className="flex h-8 shrink-0 items-center rounded-md px-2 font-medium text-muted hover:text-ink aria-[current]:bg-hover aria-[current]:text-ink max-sm:text-xs sm:px-2.5"
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}

export function WithTabs({
  title,
  tabs,
  query,
  children,
}: {
  title: string;
  tabs: Tab[];
  query?: Query;
  children: ReactNode;
}) {
  return (
    <>
      <PageHeader title={title}>
        <Tabs label={title} tabs={tabs} query={query} />
      </PageHeader>
      {children}
    </>
  );
}
