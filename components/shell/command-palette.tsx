import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Command } from "cmdk";
import { Folder, type LucideIcon, MessageSquare, Plus, Search, SunMoon, TextSearch } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Snippet } from "@/components/search/hit-list";
import { Dialog } from "@/components/ui/dialog";
import { setTheme, themes } from "@/components/ui/preference";
import { searchUrl, sessionsUrl } from "@/lib/contracts/filters";
import { hasScope } from "@/lib/contracts/roles";
import { useActor } from "@/lib/queries/actor";
import { projectsQuery, searchQuery, sessionsQuery } from "@/lib/queries/options";
import { agentTabs, destinations, inboxTabs, settingsTabsFor, setupTabs, statsTabs } from "./destinations";

interface Entry<Label = ReactNode> {
  id: string;
  icon: LucideIcon;
  label: Label;
  note?: string;
  run(): void;
}

function useEntries(search: string): Entry[] {
  const router = useRouter();
  const actor = useActor();
  const sessions = useQuery({
    ...sessionsQuery({ title: search, limit: 8 }),
    placeholderData: keepPreviousData,
  });
  const hits = useQuery({ ...searchQuery({ q: search, limit: 12 }), enabled: search !== "" });
  const projects = useQuery(projectsQuery());
  const go = (href: string) => ({ id: href, run: () => router.push(href) });
  const tabs: Record<string, typeof inboxTabs> = {
    Inbox: inboxTabs,
    Stats: statsTabs,
    Agents: agentTabs,
    Setup: setupTabs,
    Settings: settingsTabsFor(actor),
  };
  const entries: Entry<string>[] = [
    ...destinations.map(({ href, label, icon }) => ({ ...go(href), label, icon })),
    ...destinations.flatMap(({ label: note, icon }) =>
      (tabs[note] ?? []).slice(1).map(({ href, label }) => ({ ...go(href), label, note, icon })),
    ),
    ...(hasScope(actor, "sessions:steer")
      ? [{ ...go("/sessions/new"), label: "New session", icon: Plus }]
      : []),
    ...(sessions.data?.items ?? []).map(({ id, title, projectName }) => ({
      ...go(`/sessions/${id}`),
      label: title,
      note: projectName,
      icon: MessageSquare,
    })),
    ...(projects.data?.items ?? []).map(({ id, name }) => ({
      ...go(sessionsUrl({ project: id })),
      label: name,
      note: "Project",
      icon: Folder,
    })),
    ...themes.map(([theme, name]) => ({
      id: theme,
      label: `${name} theme`,
      icon: SunMoon,
      run: () => setTheme(theme),
    })),
  ];
  const named = entries.filter(({ label }) => label.toLowerCase().includes(search.toLowerCase()));
  if (!search) return named;
  const found = (hits.data?.items ?? [])
    .filter(({ path }) => !named.some(({ id }) => id === path))
    .map((hit) => ({
      ...go(hit.path),
      label: <Snippet {...hit} />,
      note: hit.messageId ? hit.title : (hit.project ?? undefined),
      icon: TextSearch,
    }));
  return [...named, ...found, { ...go(searchUrl({ q: search })), label: "Show all results", icon: Search }];
}

export function CommandPalette({ onClose }: { onClose(): void }) {
  const [search, setSearch] = useState("");
  const [chosen, setChosen] = useState("");
  const entries = useEntries(search.trim());
  // Sessions arrive after the keystroke, and Enter should take the first of them.
  const selected = entries.some(({ id }) => id === chosen) ? chosen : entries[0]?.id;

  return (
    <Dialog title="Go to" bare onClose={onClose}>
      <Command
        label="Go to"
        shouldFilter={false}
        vimBindings={false}
        loop
        value={selected}
        onValueChange={setChosen}
      >
        <Command.Input
          value={search}
          onValueChange={setSearch}
          maxLength={300}
          placeholder="Search, or go to a page…"
          className="h-12 w-full border-b px-4 text-[16px] outline-none placeholder:text-muted sm:text-base"
        />
        <Command.List className="max-h-80 scroll-p-2 overflow-y-auto p-2">
          {entries.map(({ id, icon: Icon, label, note, run }) => (
            <Command.Item
              key={id}
              value={id}
              onSelect={() => {
                run();
                onClose();
              }}
              className="flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2 data-[selected=true]:bg-hover"
            >
              <Icon className="size-4 shrink-0 text-muted" />
              <span className="mr-auto truncate">{label}</span>
              <span className="max-w-1/3 shrink-0 truncate text-muted text-xs">{note}</span>
            </Command.Item>
          ))}
        </Command.List>
      </Command>
    </Dialog>
  );
}
