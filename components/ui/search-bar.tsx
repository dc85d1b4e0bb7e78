import clsx from "clsx";
import { ListFilter } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "./button";

/** A search box with its filters, which a phone folds away unless one is set. */
export function SearchBar({
  search,
  isFiltered,
  children,
}: {
  search: ReactNode;
  isFiltered: boolean;
  children: ReactNode;
}) {
  const [isOpen, setIsOpen] = useState(isFiltered);
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-2 border-b px-4 py-2 sm:px-6">
      {search}
      <Button
        aria-expanded={isOpen}
        onClick={() => setIsOpen(!isOpen)}
        className={clsx("sm:hidden", isFiltered && "text-accent")}
      >
        <ListFilter />
        Filters
      </Button>
      <div className={clsx("flex w-full flex-wrap gap-2 sm:contents", !isOpen && "max-sm:hidden")}>
        {children}
      </div>
    </div>
  );
}
