import { ChartColumn, Inbox, LayoutGrid, MessagesSquare, Settings } from "lucide-react";

/** `key` follows `g` to go there. */
export const destinations = [
  { href: "/", label: "Overview", icon: LayoutGrid, key: "o" },
  { href: "/inbox", label: "Inbox", icon: Inbox, key: "i" },
  { href: "/sessions", label: "Sessions", icon: MessagesSquare, key: "s" },
  { href: "/stats", label: "Stats", icon: ChartColumn, key: "t" },
  { href: "/settings", label: "Settings", icon: Settings, key: "," },
];
