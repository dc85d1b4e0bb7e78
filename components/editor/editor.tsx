import { useQuery } from "@tanstack/react-query";
import { Lock } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { ProblemLine } from "@/components/definitions/definition-rows";
import { LiveStatus } from "@/components/definitions/live-status";
import { usePlaces } from "@/components/definitions/place-picker";
import { ReloadNotice } from "@/components/definitions/reload-notice";
import { displayName, kindWords } from "@/components/definitions/words";
import { Status } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { DetailHeader } from "@/components/ui/detail-header";
import { EmptyState, Loaded, Loading, Notice } from "@/components/ui/states";
import { Trail } from "@/components/ui/trail";
import { type EditorParams, listUrl } from "@/lib/contracts/definitions/links";
import { hasFrontmatter, isListed } from "@/lib/contracts/definitions/paths";
import type { DefinitionFile, Live } from "@/lib/contracts/definitions/shapes";
import { liveQuery, ruleOfferQuery } from "@/lib/queries/definitions";
import { FileMenu } from "./file-menu";
import { AgentForm, CommandForm, SkillForm } from "./forms";
import { Panes, type View } from "./panes";
import { CommandPreview, MarkdownPreview } from "./preview";
import { ProblemList } from "./problem-list";
import { RuleTester } from "./rule-tester";
import { SaveDialog } from "./save-dialog";
import { SourceEditor } from "./source-editor";
import { type Document, useDocument } from "./use-document";
import { useStartingText } from "./use-starting-text";

interface Props {
  file: DefinitionFile;
  params: EditorParams;
  setParams(change: { [Name in keyof EditorParams]?: EditorParams[Name] | null }): unknown;
}

function Header({
  document,
  live,
  onReview,
}: {
  document: Document;
  live: Live | undefined;
  onReview(): void;
}) {
  const { placeId, file, located, isDirty, isReadOnly } = document;
  const state = live?.files[file.path];
  const placeName = usePlaces().find(({ id }) => id === placeId)?.label;
  return (
    <DetailHeader
      before={
        <Trail steps={[{ href: listUrl(located.kind, placeId), title: kindWords[located.kind].plural }]} />
      }
      title={displayName(located.kind, located.name)}
      facts={[placeName, file.path]}
    >
      <p
        role="status"
        aria-label="State"
        className="flex items-center gap-3 max-sm:mr-auto sm:min-w-44 sm:flex-row-reverse"
      >
        {isDirty ? (
          <Status tone="warn">{file.version ? "Unsaved changes" : "Not saved yet"}</Status>
        ) : (
          <Status tone="neutral">Saved</Status>
        )}
        {state && !isDirty && <LiveStatus {...state} />}
      </p>
      {!file.locked && <FileMenu document={document} onReview={onReview} />}
      {!isReadOnly && !file.locked && (
        <Button look="primary" aria-keyshortcuts="Control+S" disabled={!isDirty} onClick={onReview}>
          Review and save
        </Button>
      )}
    </DetailHeader>
  );
}

function FormPane({
  document,
  live,
  requestId,
}: {
  document: Document;
  live: Live | undefined;
  requestId: string | null;
}) {
  const offer = useQuery({ ...ruleOfferQuery(requestId ?? ""), enabled: requestId !== null });
  if (!document.fields)
    return (
      <Notice tone="info">
        The form is back once the frontmatter can be read. Until then, edit the source.
      </Notice>
    );
  if (document.located.kind === "skill") return <SkillForm document={document} live={live} />;
  if (document.located.kind === "command")
    return (
      <>
        <CommandForm document={document} live={live} />
        <CommandPreview document={document} />
      </>
    );
  return (
    <AgentForm document={document} live={live}>
      {!offer.isLoading && <RuleTester document={document} live={live} offer={offer.data} />}
    </AgentForm>
  );
}

function useSaveKey(onSave: (() => void) | undefined): void {
  useEffect(() => {
    function listen(event: KeyboardEvent): void {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      onSave?.();
    }
    window.addEventListener("keydown", listen);
    return () => window.removeEventListener("keydown", listen);
  }, [onSave]);
}

export function Editor({ file, params, setParams }: Props) {
  const document = useDocument(params.in, file);
  const { placeId, located, isDirty, isStale, isKept, isReadOnly, failure } = document;
  const { kind } = located;
  const live = useQuery({
    ...liveQuery(placeId, kind === "agent" ? file.path : undefined),
    enabled: hasFrontmatter(kind) || kind === "config",
  }).data;
  const starting = useStartingText(document, params);
  const [isReviewing, setIsReviewing] = useState(false);
  const review = () => setIsReviewing(true);
  useSaveKey(isDirty && !isReadOnly ? review : undefined);

  const header = <Header document={document} live={live} onReview={review} />;
  if (starting)
    return (
      <>
        {header}
        <Loaded query={starting}>{() => <Loading />}</Loaded>
      </>
    );
  if (file.locked)
    return (
      <>
        {header}
        <EmptyState
          icon={Lock}
          title="This file cannot be opened here"
          action={file.problems.map((problem) => (
            <ProblemLine key={problem.line + problem.message} {...problem} />
          ))}
        >
          {file.locked}
        </EmptyState>
      </>
    );

  const panes: [View, ReactNode][] = [
    ["form", <FormPane key="form" document={document} live={live} requestId={params.request} />],
    ["source", <SourceEditor key="source" document={document} />],
    ["preview", <MarkdownPreview key="preview" document={document} />],
  ];
  const opensAsSource = kind === "rules" || (!document.fields && !isDirty);
  return (
    <>
      {header}
      {isListed(kind) ? (
        <Panes
          view={params.view === "form" && opensAsSource ? "source" : params.view}
          onView={(view) => setParams({ view })}
          panes={panes.slice(kind === "rules" ? 1 : 0)}
        />
      ) : (
        <div className="min-h-0 flex-1 overflow-y-auto">
          <SourceEditor document={document} />
        </div>
      )}
      <ProblemList document={document} />
      {/* Below the panes, so that nothing moves under the cursor as these come and go. */}
      <div className="shrink-0 space-y-1.5 border-t px-4 py-2 empty:hidden sm:px-6">
        {failure && <Notice tone="bad">{failure}</Notice>}
        {!isKept && (
          <Notice tone="warn">
            This browser has no room to keep your draft, so save it before you leave.
          </Notice>
        )}
        {isStale && (
          <Notice tone="warn" action={<Button onClick={review}>Compare…</Button>}>
            The file has changed since you began. Your draft is kept.
          </Notice>
        )}
        {file.place.cannotSave && <Notice tone="info">{file.place.cannotSave}</Notice>}
        {live && file.version && (
          <ReloadNotice
            placeId={placeId}
            place={file.place}
            live={live}
            path={kind === "config" ? undefined : file.path}
          />
        )}
      </div>
      {isReviewing && (
        <SaveDialog
          document={document}
          onSaved={() => setParams({ template: null, copy: null, override: null, revision: null })}
          onClose={() => setIsReviewing(false)}
        />
      )}
    </>
  );
}
