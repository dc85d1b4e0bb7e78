import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ComponentProps } from "react";

const looks = {
  primary: "bg-accent-solid text-on-accent shadow-xs not-disabled:hover:brightness-110",
  plain: "border border-line-strong bg-surface shadow-xs not-disabled:hover:bg-sunken",
  danger: "border border-line-strong bg-surface text-bad shadow-xs not-disabled:hover:bg-bad/5",
  quiet: "text-muted not-disabled:hover:bg-hover not-disabled:hover:text-ink",
};

interface Look {
  look?: keyof typeof looks;
}

const classesOf = (look: Look["look"] = "plain", extra?: string) =>
  clsx(
    "inline-flex h-9 shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md px-3 font-medium transition-colors focus-visible:outline-offset-1 disabled:opacity-50 sm:h-8 [&>svg]:size-3.5",
    looks[look],
    extra,
  );

export function Button({
  look,
  busy,
  className,
  children,
  ...props
}: ComponentProps<"button"> & Look & { busy?: boolean }) {
  return (
    <button type="button" {...props} disabled={props.disabled || busy} className={classesOf(look, className)}>
      {busy && <LoaderCircle className="animate-spin" />}
      {children}
    </button>
  );
}

export function ButtonLink({ look, className, ...props }: ComponentProps<typeof Link> & Look) {
  return <Link {...props} className={classesOf(look, className)} />;
}

export function IconButton({
  label,
  icon: Icon,
  ...props
}: ComponentProps<"button"> & { label: string; icon: LucideIcon }) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      {...props}
      className="grid size-8 shrink-0 place-items-center rounded-md text-muted not-disabled:hover:bg-hover not-disabled:hover:text-ink disabled:opacity-30 sm:size-7"
    >
      <Icon className="size-3.5" />
    </button>
  );
}
