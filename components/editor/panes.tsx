import clsx from "clsx";
import type { ReactNode } from "react";
import { Segmented } from "@/components/ui/form";
import type { EditorParams } from "@/lib/contracts/definitions/links";

export type View = EditorParams["view"];
const viewLabels = { form: "Form", source: "Source", preview: "Preview" };

/** Side by side where there is room, and otherwise one at a time. */
export function Panes({
  view,
  onView,
  panes,
}: {
  view: View;
  onView(view: View): void;
  panes: [View, ReactNode][];
}) {
  const [first, ...rest] = panes.map(([name]) => name);
  const beside = rest.includes(view) ? view : (rest[0] as View);
  const options = (names: (View | undefined)[]) =>
    names.flatMap((name) => (name ? [[name, viewLabels[name]] as const] : []));
  return (
    <div className="flex min-h-0 flex-1 flex-col lg:grid lg:grid-cols-2 lg:grid-rows-[auto_minmax(0,1fr)]">
      <div className="border-b px-4 py-2 sm:px-6 lg:hidden">
        <Segmented label="View" value={view} options={options([first, ...rest])} onChange={onView} />
      </div>
      <div className={clsx("col-start-2 border-b px-3 py-1.5 max-lg:hidden", rest.length < 2 && "hidden")}>
        <Segmented label="View" value={beside} options={options(rest)} onChange={onView} />
      </div>
      {panes.map(([name, pane]) => (
        <div
          key={name}
          className={clsx(
            "@container relative min-h-0 min-w-0 flex-1 overflow-y-auto",
            name !== "source" && "space-y-4 p-4 sm:px-6",
            name === first ? "row-span-2 row-start-1 lg:border-r" : "col-start-2 row-start-2",
            name !== view && "max-lg:hidden",
            name !== first && name !== beside && "lg:hidden",
          )}
        >
          {pane}
        </div>
      ))}
    </div>
  );
}
