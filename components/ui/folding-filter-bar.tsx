import clsx from "clsx";
import { ListFilter } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "./button";
import { FilterBar } from "./page";

interface Props {
  /** Always shown. */
  lead?: ReactNode;
  isFiltered: boolean;
  children: ReactNode;
}

/** Filters, which a phone folds away unless one is set. */
export function FoldingFilterBar({ lead, isFiltered, children }: Props) {
  const [isOpen, setIsOpen] = useState(isFiltered);
  return (
    <FilterBar>
      {lead}
      <Button
        aria-expanded={isOpen}
        onClick={() => setIsOpen(!isOpen)}
        className={clsx("not-first:ml-auto sm:hidden", isFiltered && "text-accent")}
      >
        <ListFilter />
        Filters
      </Button>
      <div className={clsx("flex w-full flex-wrap gap-2 sm:contents", !isOpen && "max-sm:hidden")}>
        {children}
      </div>
    </FilterBar>
  );
}
