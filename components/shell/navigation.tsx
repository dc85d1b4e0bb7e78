import clsx from "clsx";
import { Keyboard, Menu, Search } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { Avatar } from "@/components/ui/avatar";
import { Key } from "@/components/ui/badge";
import { Dialog } from "@/components/ui/dialog";
import { Logo } from "@/components/ui/logo";
import { useActor } from "@/lib/queries/actor";
import { destinations } from "./destinations";
import { InboxCount } from "./inbox-count";
import type { Overlay } from "./shortcuts";

const inBottomBar = 4;
const itemClasses =
  "relative flex items-center font-medium text-muted hover:text-ink aria-[current]:text-ink max-md:h-14 max-md:flex-col max-md:justify-center max-md:gap-0.5 max-md:text-[11px] md:h-8 md:gap-2 md:rounded-md md:px-2 md:aria-[current]:bg-hover";

/** What a phone's bottom bar has no room for. */
export function MoreDestinations({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="More" bare low onClose={onClose}>
      <div className="p-2">
        {destinations.slice(inBottomBar).map(({ href, label, icon: Icon }) => (
          <Link
            key={href}
            href={href}
            onClick={onClose}
            className="flex h-12 items-center gap-3 rounded-md px-3 font-medium text-base hover:bg-hover"
          >
            <Icon className="size-5 text-muted" />
            {label}
          </Link>
        ))}
      </div>
    </Dialog>
  );
}

/** A sidebar, and on a phone a bottom bar. */
export function Navigation({ onOpen }: { onOpen(overlay: Overlay): void }) {
  const section = `/${usePathname().split("/")[1]}`;
  const { name } = useActor();
  const isUnderMore = destinations.slice(inBottomBar).some(({ href }) => href === section);
  return (
    <nav
      aria-label="Main"
      className="flex shrink-0 flex-col max-md:border-t max-md:pb-[env(safe-area-inset-bottom)] md:w-56 md:gap-3 md:p-3"
    >
      <p className="flex h-10 items-center gap-2 px-2 font-semibold text-base max-md:hidden">
        <Logo size={20} />
        Wheelhouse
      </p>
      <button
        type="button"
        onClick={() => onOpen("palette")}
        className="flex h-8 items-center gap-2 rounded-md border bg-surface pr-1.5 pl-2 text-muted shadow-xs hover:text-ink max-md:hidden"
      >
        <Search className="size-4" />
        <span className="mr-auto">Go to…</span>
        <Key>Ctrl K</Key>
      </button>
      <ul className="flex md:flex-col md:gap-px">
        {destinations.map(({ href, label, icon: Icon }, index) => (
          <li key={href} className={clsx("flex-1", index >= inBottomBar && "max-md:hidden")}>
            <Link href={href} aria-current={href === section ? "page" : undefined} className={itemClasses}>
              <Icon className="size-5 md:size-4" />
              {label}
              {href === "/inbox" && <InboxCount />}
            </Link>
          </li>
        ))}
        <li className="flex-1 md:hidden">
          <button
            type="button"
            aria-current={isUnderMore ? "true" : undefined}
            onClick={() => onOpen("more")}
            className={clsx(itemClasses, "w-full")}
          >
            <Menu className="size-5" />
            More
          </button>
        </li>
      </ul>
      <div className="mt-auto flex items-center gap-2 pl-2 max-md:hidden">
        <Avatar name={name} />
        <Link href="/settings/account" className="mr-auto truncate hover:text-accent">
          {name}
        </Link>
        <button
          type="button"
          aria-label="Keyboard shortcuts"
          onClick={() => onOpen("keys")}
          className="rounded-md p-2 text-muted hover:bg-hover"
        >
          <Keyboard className="size-4" />
        </button>
      </div>
    </nav>
  );
}
