import clsx from "clsx";
import type { ReactNode } from "react";
import { Segmented } from "./form";

interface WithPanelProps<Tab extends string> {
  tab: Tab | "panel";
  /** The first is what stands beside the panel when that is chosen and there is room for both. */
  tabs: [[Tab, string], ...[Tab, string][]];
  onTab(tab: Tab | "panel"): void;
  /** Beside the rest where there is room, and otherwise a tab of this name. */
  panel: { label: string; content: ReactNode };
  children(tab: Tab): ReactNode;
}

export function WithPanel<Tab extends string>({ tab, tabs, onTab, panel, children }: WithPanelProps<Tab>) {
  const main = tab === "panel" ? tabs[0][0] : tab;
  return (
    <div className="flex min-h-0 flex-1 max-lg:flex-col">
      <div className={clsx("flex min-h-0 min-w-0 flex-col lg:flex-1", tab !== "panel" && "flex-1")}>
        <div className="shrink-0 border-b px-4 py-1.5 sm:px-6">
          <span className="max-lg:hidden">
            <Segmented label="View" value={main} options={tabs} onChange={onTab} />
          </span>
          <span className="lg:hidden">
            <Segmented<Tab | "panel">
              label="View"
              value={tab}
              options={[...tabs, ["panel", panel.label]]}
              onChange={onTab}
            />
          </span>
        </div>
        <div className={clsx("flex min-h-0 flex-1 flex-col", tab === "panel" && "max-lg:hidden")}>
          {children(main)}
        </div>
      </div>
      <aside
        aria-label={panel.label}
        className={clsx(
          "scrollbar-gutter-stable relative min-h-0 divide-y overflow-y-auto max-lg:flex-1 lg:w-72 lg:shrink-0 lg:border-l",
          tab !== "panel" && "max-lg:hidden",
        )}
      >
        {panel.content}
      </aside>
    </div>
  );
}

export function PanelSection({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section aria-label={title} className="space-y-1.5 p-3">
      <div className="flex min-h-6 items-center justify-between px-1">
        <h2 className="font-medium text-muted text-xs">{title}</h2>
        {action}
      </div>
      {children}
    </section>
  );
}
