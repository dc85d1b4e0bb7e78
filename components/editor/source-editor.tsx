import { autocompletion, type CompletionContext, type CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { markdown } from "@codemirror/lang-markdown";
import { yamlFrontmatter } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useRef } from "react";
import { flushSync } from "react-dom";
import { asTyped, fromTyped } from "@/lib/contracts/definitions/edit-text";
import { configSchemaQuery } from "@/lib/queries/setup";
import { completeConfig } from "./config-completion";
import type { Document } from "./use-document";

const colours = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: "var(--color-accent)" },
  { tag: tags.string, color: "var(--shiki-token-string)" },
  { tag: [tags.comment, tags.meta, tags.processingInstruction], color: "var(--color-muted)" },
  { tag: [tags.monospace, tags.link, tags.url], color: "var(--shiki-token-constant)" },
  { tag: [tags.heading, tags.strong], fontWeight: "600" },
  { tag: tags.emphasis, fontStyle: "italic" },
]);

const theme = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.65", fontVariantLigatures: "none" },
  ".cm-content": { padding: "12px 12px 12px 0", caretColor: "var(--color-ink)" },
  ".cm-gutters": { background: "none", border: "none", color: "var(--color-muted)", padding: "0 4px 0 12px" },
  // In place of an image, so that it follows the theme.
  ".cm-lintRange": {
    backgroundImage: "none !important",
    textDecoration: "underline wavy var(--color-warn-solid)",
    textUnderlineOffset: "3px",
  },
  ".cm-lintRange-error": { textDecorationColor: "var(--color-bad)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": {
    background: "var(--color-hover)",
    color: "var(--color-ink)",
  },
  ".cm-tooltip": {
    background: "var(--color-surface)",
    border: "1px solid var(--color-line)",
    maxWidth: "24rem",
  },
});

function languageOf(path: string, complete: CompletionSource) {
  if (/\.md(\.disabled)?$/.test(path)) return yamlFrontmatter({ content: markdown() });
  // JSON with comments is an expression of JavaScript.
  if (/\.jsonc?$/.test(path))
    return [
      javascriptLanguage.configure({ top: "SingleExpression" }),
      autocompletion({ override: [complete], icons: false }),
    ];
  return path.endsWith(".js") ? javascriptLanguage : [];
}

const fromOutside = Annotation.define<boolean>();

/** The range in which two texts differ, so that the cursor and the scroll position stay. */
function changeBetween(old: string, text: string) {
  let [from, kept] = [0, 0];
  while (from < old.length && old[from] === text[from]) from++;
  while (from + kept < Math.min(old.length, text.length) && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  return { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
}

export function SourceEditor({ document }: { document: Document }) {
  const {
    text,
    problems,
    isReadOnly,
    placeId,
    file: { path },
  } = document;
  const queryClient = useQueryClient();
  const complete = useEffectEvent(async (context: CompletionContext) =>
    completeConfig(await queryClient.ensureQueryData(configSchemaQuery(placeId)).catch(() => ({})), context),
  );
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  // Rendered before the next key can arrive, so that an older text never replaces a newer one.
  const onType = useEffectEvent((typed: string) => flushSync(() => document.setText(fromTyped(text, typed))));
  const currentText = useEffectEvent(() => asTyped(text));

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current as HTMLElement,
      doc: currentText(),
      extensions: [
        // Or a stray carriage return would be taken for a line end, and rewritten as one.
        EditorState.lineSeparator.of("\n"),
        EditorState.readOnly.of(isReadOnly),
        EditorView.clipboardInputFilter.of((pasted) => pasted.replaceAll("\r\n", "\n")),
        EditorView.contentAttributes.of({ "aria-label": "Source", tabindex: "0" }),
        EditorView.lineWrapping,
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((each) => each.annotation(fromOutside)))
            onType(state.doc.toString());
        }),
        [lineNumbers(), history(), highlightSpecialChars(), keymap.of([...defaultKeymap, ...historyKeymap])],
        [languageOf(path, (context) => complete(context)), syntaxHighlighting(colours), theme],
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [isReadOnly, path]);

  useEffect(() => {
    const editor = view.current;
    const [shown, typed] = [editor?.state.doc.toString(), asTyped(text)];
    if (shown !== undefined && shown !== typed)
      editor?.dispatch({ changes: changeBetween(shown, typed), annotations: fromOutside.of(true) });
  }, [text]);

  useEffect(() => {
    const editor = view.current;
    const marks = problems.flatMap(({ line, severity, message }) => {
      const { from, to } = editor?.state.doc.line(Math.min(line, editor.state.doc.lines)) ?? {
        from: 0,
        to: 0,
      };
      return { from, to, severity, message };
    });
    editor?.dispatch(setDiagnostics(editor.state, marks));
  }, [problems]);

  return <div ref={parent} className="h-full text-[16px] sm:text-xs" />;
}
