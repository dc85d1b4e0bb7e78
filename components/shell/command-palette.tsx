import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Command } from "cmdk";
import { Folder, type LucideIcon, MessageSquare, SunMoon } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { setTheme, themes } from "@/components/ui/preference";
import { sessionsUrl } from "@/lib/contracts/filters";
import { useActor } from "@/lib/queries/actor";
import { projectsQuery, sessionsQuery } from "@/lib/queries/options";
import { agentTabs, destinations, inboxTabs, settingsTabsFor, statsTabs } from "./destinations";

interface Entry {
  id: string;
  icon: LucideIcon;
  label: string;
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
  const projects = useQuery(projectsQuery());
  const go = (href: string) => ({ id: href, run: () => router.push(href) });
  const tabs: Record<string, typeof inboxTabs> = {
    Inbox: inboxTabs,
    Stats: statsTabs,
    Agents: agentTabs,
    Settings: settingsTabsFor(actor),
  };
  const entries: Entry[] = [
    ...destinations.map(({ href, label, icon }) => ({ ...go(href), label, icon })),
    ...destinations.flatMap(({ label: note, icon }) =>
      (tabs[note] ?? []).slice(1).map(({ href, label }) => ({ ...go(href), label, note, icon })),
    ),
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
  return entries.filter(({ label }) => label.toLowerCase().includes(search.toLowerCase()));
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
          placeholder="Go to a page, a session or a project…"
          className="h-12 w-full border-b px-4 text-[16px] outline-none placeholder:text-muted sm:text-base"
        />
        <Command.List className="max-h-80 scroll-p-2 overflow-y-auto p-2">
          <Command.Empty className="py-8 text-center text-muted">Nothing has that in its name.</Command.Empty>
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
              <span className="shrink-0 text-muted text-xs">{note}</span>
            </Command.Item>
          ))}
        </Command.List>
      </Command>
    </Dialog>
  );
}
