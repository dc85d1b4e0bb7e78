import { useMemo, useRef, useState } from "react";
import type { FileType } from "@/lib/contracts/definitions/edit-fields";
import { readFields } from "@/lib/contracts/definitions/edit-text";
import { hasFrontmatter, isGlobalPlace, type Located, locate } from "@/lib/contracts/definitions/paths";
import { findProblems, findRefusal } from "@/lib/contracts/definitions/problems";
import { readDefinition } from "@/lib/contracts/definitions/read-definition";
import type { DefinitionFile } from "@/lib/contracts/definitions/shapes";
import { messageOf } from "@/lib/contracts/errors";
import { useDraft } from "@/lib/queries/drafts";

export type Document = ReturnType<typeof useDocument>;

/** The one text that the form, the source and the preview all show. */
export function useDocument(placeId: string, file: DefinitionFile) {
  const { path, version, place } = file;
  const { dialect } = place;
  const saved = file.text ?? "";
  const located = useMemo(() => locate(path, isGlobalPlace(placeId)) as Located, [path, placeId]);
  const { draft, keep, isKept } = useDraft(placeId, path);
  const text = draft?.text ?? saved;
  const isDirty = version === null || text !== saved;
  // A field that is being typed is always applied to the text from before, so half-typed values leave no trace.
  const typing = useRef<{ field: string; before: string; after: string }>(undefined);
  const [failure, setFailure] = useState<string>();

  const analysis = useMemo(() => {
    const reading = readDefinition(located, text, dialect);
    const problems = findProblems(located, text, dialect, reading);
    const known = version === null ? [] : findProblems(located, saved, dialect);
    return {
      settings: reading.settings,
      problems,
      refusal: findRefusal(known, problems, dialect),
      fields: hasFrontmatter(located.kind) ? readFields(text) : undefined,
    };
  }, [located, text, saved, version, dialect]);

  function setText(next: string): void {
    setFailure(undefined);
    const origin = draft && isDirty ? draft : { base: saved, version };
    keep(next === saved && version !== null ? undefined : { ...origin, text: next });
  }

  return {
    ...analysis,
    placeId,
    file,
    located,
    type: { kind: located.kind, dialect } satisfies FileType,
    text,
    saved,
    draft,
    isDirty,
    isKept,
    /** The file changed after the draft began. */
    isStale: isDirty && draft !== undefined && draft.version !== version,
    isReadOnly: place.cannotSave !== null,
    failure,
    setText,
    /** Replaces the draft by one that starts from the file as it is now. */
    begin: (next: string, revision?: string) => keep({ text: next, base: saved, version, revision }),
    discard: () => keep(undefined),
    edit(change: (text: string) => string, field = ""): void {
      const before =
        field && typing.current?.field === field && typing.current.after === text
          ? typing.current.before
          : text;
      try {
        const after = change(before);
        typing.current = { field, before, after };
        setText(after);
      } catch (error) {
        setFailure(messageOf(error));
      }
    },
  };
}
