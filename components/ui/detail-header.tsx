import type { ReactNode } from "react";
import { Facts } from "./badge";

export function DetailHeader({
  before,
  title,
  facts,
  children,
}: {
  before: ReactNode;
  title: string;
  facts: ReactNode[];
  children?: ReactNode;
}) {
  return (
    <header className="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-1.5 border-b px-4 py-2.5 sm:px-6">
      <div className="min-w-0 flex-1 basis-80">
        <div className="flex items-center gap-1.5">
          {before}
          <h1 className="truncate font-semibold text-base">{title}</h1>
        </div>
        <Facts items={facts} />
      </div>
      {children}
    </header>
  );
}
