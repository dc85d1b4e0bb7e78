import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { Facts } from "./badge";

export function PageHeader({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <header className="flex min-h-12 shrink-0 flex-wrap items-center gap-x-3 border-b px-4 py-1.5 sm:px-6">
      <h1 className="mr-auto font-semibold text-base leading-9 sm:leading-8">{title}</h1>
      {children}
    </header>
  );
}

export function FilterBar({ children }: { children: ReactNode }) {
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-2 border-b px-4 py-2 sm:px-6">{children}</div>
  );
}

export function PageBody({ narrow, children }: { narrow?: boolean; children: ReactNode }) {
  return (
    <div className="scrollbar-gutter-stable relative min-h-0 flex-1 overflow-y-auto">
      <div className={clsx("mx-auto space-y-5 p-4 sm:p-6", narrow ? "max-w-3xl" : "max-w-6xl")}>
        {children}
      </div>
    </div>
  );
}

export function Card({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section aria-label={title} className="min-w-0 overflow-hidden rounded-lg border">
      <div className="flex min-h-12 flex-wrap items-center justify-between gap-x-3 gap-y-1 border-b px-4 py-[7px]">
        <h2 className="font-medium">{title}</h2>
        {action}
      </div>
      {children}
    </section>
  );
}

export function CardLink({ href, children }: { href: string; children: ReactNode }) {
  return (
    <Link href={href} className="text-muted text-xs hover:text-ink">
      {children}
    </Link>
  );
}

/** A line in a card's list: what it is and its facts, then its controls. */
export function ListRow({
  name,
  tags,
  facts,
  children,
}: {
  name: ReactNode;
  tags?: ReactNode;
  facts: ReactNode[];
  children?: ReactNode;
}) {
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
      <div className="min-w-0 flex-1 basis-40">
        <div className="flex items-center gap-2">
          <span className="truncate font-medium">{name}</span>
          {tags}
        </div>
        <Facts items={facts} />
      </div>
      <div className="flex flex-wrap items-center gap-2 empty:hidden">{children}</div>
    </div>
  );
}

export function CardNote({ children }: { children: ReactNode }) {
  return <p className="px-4 py-6 text-center text-muted">{children}</p>;
}

interface Figure {
  label: string;
  value: string;
  note: string;
  change?: ReactNode;
}

export function Figures({ items }: { items: Figure[] }) {
  return (
    <dl className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line lg:grid-cols-4">
      {items.map(({ label, value, note, change }) => (
        <div key={label} className="bg-surface p-3 sm:px-4 sm:py-3.5">
          <dt className="text-muted">{label}</dt>
          <dd className="mt-1 flex flex-wrap items-baseline gap-x-1.5 tabular-nums sm:gap-x-2">
            <span className="font-semibold text-lg tracking-tight sm:text-2xl">{value}</span>
            {change}
          </dd>
          <dd className="mt-0.5 text-muted text-xs">{note}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Snippet({ children }: { children: ReactNode }) {
  return (
    <pre className="wrap-anywhere whitespace-pre-wrap rounded-md border bg-sunken px-3 py-2 text-ink text-xs leading-5">
      {children}
    </pre>
  );
}

export function ExportLinks({ urlOf }: { urlOf(format: string): string }) {
  return (
    <span className="space-x-3">
      {["csv", "json"].map((format) => (
        <a key={format} href={urlOf(format)} download className="text-muted text-xs hover:text-ink">
          Export {format.toUpperCase()}
        </a>
      ))}
    </span>
  );
}
