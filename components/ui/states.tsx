import clsx from "clsx";
import { CircleAlert, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps) {
  return (
    <div className="mx-auto flex max-w-sm flex-col items-center px-4 py-14 text-center">
      <span className="mb-4 rounded-xl border bg-sunken p-2.5">
        <Icon className="size-5 text-muted" />
      </span>
      <h2 className="font-medium text-base">{title}</h2>
      <p className="mt-1 text-muted">{children}</p>
      {action && <div className="mt-4">{action}</div>}
    </div>
  );
}

export function ErrorState({ message, onRetry }: { message: string; onRetry(): void }) {
  return (
    <EmptyState
      icon={CircleAlert}
      title="This could not be loaded"
      action={<Button onClick={onRetry}>Try again</Button>}
    >
      {message}
    </EmptyState>
  );
}

export function Loading() {
  return (
    <div role="status" aria-label="Loading" className="space-y-3 p-4 motion-safe:animate-pulse">
      {["w-2/3", "w-5/6", "w-1/2"].map((width) => (
        <div key={width} className={clsx("h-4 rounded bg-hover", width)} />
      ))}
    </div>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch(): unknown };
  children(data: Data): ReactNode;
}

/** Data that we have stays on screen when a refetch fails; the shell says that it may be out of date. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? (
    <ErrorState message={query.error.message} onRetry={() => query.refetch()} />
  ) : (
    <Loading />
  );
}

const notices = {
  info: { Icon: Info, classes: "bg-sunken text-muted" },
  warn: { Icon: TriangleAlert, classes: "border-warn/25 bg-warn/5 text-warn" },
  bad: { Icon: CircleAlert, classes: "border-bad/25 bg-bad/5 text-bad" },
};

export function Notice({
  tone,
  action,
  children,
}: {
  tone: keyof typeof notices;
  action?: ReactNode;
  children: ReactNode;
}) {
  const { Icon, classes } = notices[tone];
  return (
    <div
      className={clsx(
        "flex flex-wrap items-center justify-end gap-x-3 gap-y-2 rounded-md border px-3 py-2",
        classes,
      )}
    >
      <div className="flex min-w-0 flex-1 basis-56 gap-2">
        <Icon className="mt-[3px] size-3.5 shrink-0" />
        <div className="wrap-anywhere min-w-0">{children}</div>
      </div>
      {action && <div className="flex flex-wrap gap-2 text-ink">{action}</div>}
    </div>
  );
}
