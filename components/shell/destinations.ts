import {
  Bot,
  ChartColumn,
  Inbox,
  LayoutGrid,
  MessageSquareDiff,
  MessagesSquare,
  Search,
  Settings,
  SlidersHorizontal,
  SquareSlash,
} from "lucide-react";
import { type Actor, hasScope } from "@/lib/contracts/roles";

/** `key` follows `g` to go there. */
export const destinations = [
  { href: "/", label: "Overview", icon: LayoutGrid, key: "o" },
  { href: "/inbox", label: "Inbox", icon: Inbox, key: "i" },
  { href: "/sessions", label: "Sessions", icon: MessagesSquare, key: "s" },
  { href: "/reviews", label: "Reviews", icon: MessageSquareDiff, key: "r" },
  { href: "/search", label: "Search", icon: Search, key: "f" },
  { href: "/stats", label: "Stats", icon: ChartColumn, key: "t" },
  { href: "/agents", label: "Agents", icon: Bot, key: "a" },
  { href: "/commands", label: "Commands", icon: SquareSlash, key: "c" },
  { href: "/setup", label: "Setup", icon: SlidersHorizontal, key: "u" },
  { href: "/settings", label: "Settings", icon: Settings, key: "," },
];

export const inboxTabs = [
  { href: "/inbox", label: "Waiting" },
  { href: "/inbox/history", label: "History" },
  { href: "/inbox/grants", label: "Grants" },
];

export const statsTabs = [
  { href: "/stats", label: "Usage" },
  { href: "/stats/budgets", label: "Budgets" },
  { href: "/stats/prices", label: "Prices" },
];

export const agentTabs = [
  { href: "/agents", label: "Agents" },
  { href: "/agents/skills", label: "Skills" },
  { href: "/agents/rules", label: "Rules" },
];

export const setupSections = {
  config: "Config",
  permissions: "Permissions",
  inventory: "Inventory",
  instructions: "Instructions",
  prompt: "System prompt",
  import: "Import",
  team: "Across the team",
};
export type SetupSection = keyof typeof setupSections;

export const setupTabs = Object.entries(setupSections).map(([section, label]) => ({
  href: section === "config" ? "/setup" : `/setup/${section}`,
  label,
}));

const settingsTabs = [
  { href: "/settings", label: "Servers", scope: "servers:read" },
  { href: "/settings/people", label: "People", scope: "people:manage" },
  { href: "/settings/sharing", label: "Sharing", scope: "shares:manage" },
  { href: "/settings/data", label: "Data", scope: "retention:manage" },
  { href: "/settings/audit", label: "Audit log", scope: "audit:read" },
  { href: "/settings/notifications", label: "Notifications", scope: "account:read" },
  { href: "/settings/account", label: "Account", scope: "account:read" },
] as const;

export const settingsTabsFor = (actor: Actor) => settingsTabs.filter(({ scope }) => hasScope(actor, scope));
