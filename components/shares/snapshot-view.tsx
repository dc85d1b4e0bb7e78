import { ChevronLeft } from "lucide-react";
import { useQueryStates } from "nuqs";
import { createContext, type ReactNode, useContext, useMemo, useReducer } from "react";
import { ChangedFiles, type LineComments } from "@/components/code/changed-files";
import { SubagentTranscript } from "@/components/transcript/subagent";
import { Transcript } from "@/components/transcript/transcript";
import { TurnList } from "@/components/transcript/turn-list";
import type { Shown } from "@/components/transcript/whole-part";
import { Button } from "@/components/ui/button";
import { CardNote } from "@/components/ui/page";
import { PanelSection, WithPanel } from "@/components/ui/panel";
import { shareParams } from "@/lib/contracts/filters";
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

/** Opens the conversation afresh, even at the turn that the address names already. */
const ReopenContext = createContext(() => {});

export function Outline({ turns }: Pick<Snapshot, "turns">) {
  const [{ at, tab }, setParams] = useShareParams();
  const reopen = useContext(ReopenContext);
  function open(messageId: string): void {
    setParams({ tab: "conversation", at: messageId, subagent: null });
    if (at === messageId) reopen();
  }
  return (
    <PanelSection title="Turns">
      <TurnList turns={turns} current={tab === "conversation" ? at : null} onOpen={open} />
    </PanelSection>
  );
}

interface Props {
  /** Under `/api`. */
  path: string;
  snapshot: Snapshot;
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

  const conversation = (
    <>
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
    </>
  );
  const files = (
    <ChangedFiles
      source={showOf(basis).source}
      style={diff}
      onStyle={(style) => setParams({ diff: style })}
      comments={comments?.onLines}
    />
  );
  const views = { conversation, files, comments: comments?.content };

  return (
    <ReopenContext value={reopen}>
      <WithPanel<keyof typeof views>
        tab={tab}
        tabs={[
          ["conversation", "Conversation"],
          ["files", `Files ${fileCount}`],
          ...(comments ? [["comments", comments.label] satisfies ["comments", string]] : []),
        ]}
        onTab={(next) => setParams({ tab: next }, { history: "push" })}
        panel={panel}
      >
        {(main) => views[main]}
      </WithPanel>
    </ReopenContext>
  );
}
