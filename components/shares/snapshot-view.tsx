import clsx from "clsx";
import { ChevronLeft } from "lucide-react";
import { useQueryStates } from "nuqs";
import { createContext, type ReactNode, useContext, useDeferredValue, useMemo, useReducer } from "react";
import { ChangedFiles, type LineComments } from "@/components/code/changed-files";
import { SubagentTranscript } from "@/components/transcript/subagent";
import { Transcript } from "@/components/transcript/transcript";
import type { Shown } from "@/components/transcript/whole-part";
import { Button } from "@/components/ui/button";
import { Segmented } from "@/components/ui/form";
import { CardNote } from "@/components/ui/page";
import { type ShareParams, shareParams } from "@/lib/contracts/filters";
import { formatCost, plural, shortModel } from "@/lib/contracts/format";
import type { Snapshot } from "@/lib/contracts/shares";
import { snapshotSource } from "@/lib/queries/transcript";

export const useShareParams = () => useQueryStates(shareParams);

export const factsOf = ({ turns, models, cost }: Snapshot) => [
  plural(turns.length, "turn"),
  models.slice(0, 2).map(shortModel).join(", "),
  formatCost(cost),
];

type Basis = Pick<Snapshot, "revision" | "directory" | "subagents"> & { path: string };

function showOf(basis: Basis, subagent?: string): Shown {
  const { path, revision, directory, subagents } = basis;
  return {
    source: snapshotSource(path, revision, subagent),
    directory,
    subagents,
    renderSubagent: (id) => <Subagent basis={basis} id={id} />,
  };
}

function Subagent({ basis, id }: { basis: Basis; id: string }) {
  const title = basis.subagents.find((each) => each.id === id)?.title ?? "";
  return (
    <SubagentTranscript session={useMemo(() => showOf(basis, id), [basis, id])} title={title} atWork={false}>
      <p className="truncate text-muted text-xs">{title}</p>
    </SubagentTranscript>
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

/** Opens the conversation afresh, even at the turn that the address names already. */
const ReopenContext = createContext(() => {});

export function Outline({ turns }: Pick<Snapshot, "turns">) {
  const [{ at, tab }, setParams] = useShareParams();
  const reopen = useContext(ReopenContext);
  // Hundreds of turns would hold up the first message.
  const listed = useDeferredValue(turns, turns.slice(0, 20));
  return (
    <PanelSection title="Turns">
      <ol>
        {listed.map(({ messageId, text }, index) => (
          <li key={messageId} className="[contain-intrinsic-size:auto_2rem] [content-visibility:auto]">
            <button
              type="button"
              aria-current={(at === messageId && tab === "conversation") || undefined}
              onClick={() => {
                setParams({ tab: "conversation", at: messageId, subagent: null });
                if (at === messageId) reopen();
              }}
              className="flex w-full gap-2 rounded-md px-1 py-1.5 text-left hover:bg-sunken focus-visible:-outline-offset-2 aria-[current]:bg-hover"
            >
              <span className="min-w-4 shrink-0 text-right text-muted tabular-nums">{index + 1}</span>
              <span className="wrap-anywhere line-clamp-2">{text}</span>
            </button>
          </li>
        ))}
      </ol>
    </PanelSection>
  );
}

interface Props {
  /** Under `/api`. */
  path: string;
  snapshot: Snapshot;
  /** Beside the rest where there is room, and otherwise a tab of this name. */
  panel: { label: string; content: ReactNode };
  comments?: { label: string; content: ReactNode; onLines: LineComments };
}

/** What every reader of a share gets, with or without an account. */
export function SnapshotView({ path, snapshot, panel, comments }: Props) {
  const [{ tab, at, subagent, diff }, setParams] = useShareParams();
  const { revision, directory, subagents, fileCount } = snapshot;
  const basis = useMemo(
    () => ({ path, revision, directory, subagents }),
    [path, revision, directory, subagents],
  );
  const child = subagents.find(({ id }) => id === subagent);
  const session = useMemo(() => showOf(basis, child?.id), [basis, child?.id]);
  const [openings, reopen] = useReducer((count: number) => count + 1, 0);
  const key = [at, child?.id, openings, snapshot.turns[0]?.messageId].join();
  const place = useMemo(() => ({ key, messageId: undefined }), [key]);
  const tabs: [ShareParams["tab"], string][] = [
    ["conversation", "Conversation"],
    ["files", `Files ${fileCount}`],
  ];
  if (comments) tabs.push(["comments", comments.label]);
  const onTab = (next: ShareParams["tab"]) => setParams({ tab: next }, { history: "push" });

  return (
    <div className="flex min-h-0 flex-1 max-lg:flex-col">
      <div className={clsx("flex min-h-0 min-w-0 flex-col lg:flex-1", tab !== "panel" && "flex-1")}>
        <div className="shrink-0 border-b px-4 py-1.5 sm:px-6">
          <span className="max-lg:hidden">
            <Segmented
              label="View"
              value={tab === "panel" ? "conversation" : tab}
              options={tabs}
              onChange={onTab}
            />
          </span>
          <span className="lg:hidden">
            <Segmented
              label="View"
              value={tab}
              options={[...tabs, ["panel", panel.label]]}
              onChange={onTab}
            />
          </span>
        </div>
        {tab === "files" && (
          <ChangedFiles
            source={showOf(basis).source}
            style={diff}
            onStyle={(style) => setParams({ diff: style })}
            comments={comments?.onLines}
          />
        )}
        {tab === "comments" && comments?.content}
        {(tab === "conversation" || tab === "panel") && (
          <div className={clsx("flex min-h-0 flex-1 flex-col", tab === "panel" && "max-lg:hidden")}>
            {child && (
              <div className="flex items-center gap-2 border-b px-2 py-1">
                <Button look="quiet" onClick={() => setParams({ subagent: null, at: null })}>
                  <ChevronLeft />
                  Back
                </Button>
                <span className="truncate">Subagent: {child.title}</span>
              </div>
            )}
            <Transcript
              key={key}
              place={place}
              session={session}
              from={at === "end" ? undefined : at}
              onLatest={() => setParams({ at: "end" })}
              empty={<CardNote>Nothing is left to show.</CardNote>}
            />
          </div>
        )}
      </div>
      <aside
        aria-label={panel.label}
        className={clsx(
          "relative min-h-0 divide-y overflow-y-auto max-lg:flex-1 lg:w-72 lg:shrink-0 lg:border-l",
          tab !== "panel" && "max-lg:hidden",
        )}
      >
        <ReopenContext value={reopen}>{panel.content}</ReopenContext>
      </aside>
    </div>
  );
}
