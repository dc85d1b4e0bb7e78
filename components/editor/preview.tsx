import { File, Terminal } from "lucide-react";
import { useDeferredValue, useState } from "react";
import { Markdown } from "@/components/transcript/markdown";
import { Field } from "@/components/ui/form";
import { expandCommand } from "@/lib/contracts/definitions/expand-command";
import { bodyOf } from "@/lib/contracts/definitions/frontmatter";
import type { Document } from "./use-document";

const inclusions = {
  file: { icon: File, title: "Attached", classes: "bg-accent/10 text-accent" },
  shell: { icon: Terminal, title: "Replaced by its output", classes: "bg-warn/10 text-warn" },
};

export function CommandPreview({ document: { text, located } }: { document: Document }) {
  const [typed, setTyped] = useState("");
  const pieces = expandCommand(bodyOf(useDeferredValue(text)), typed);
  return (
    <div className="space-y-2">
      <Field
        label="Try it with arguments"
        placeholder={`What follows /${located.name}`}
        autoComplete="off"
        maxLength={500}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <figure
        aria-label="What the agent gets"
        className="wrap-anywhere min-h-9 whitespace-pre-wrap rounded-md border bg-sunken px-3 py-2 leading-6"
      >
        {pieces.map(({ kind, text: piece }, index) => {
          if (kind === "text") return piece;
          const { icon: Icon, title, classes } = inclusions[kind];
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: a piece is known only by its place
            <code key={index} title={title} className={`rounded px-1 py-0.5 text-xs ${classes}`}>
              <Icon className="mr-1 inline size-3" />
              {piece}
            </code>
          );
        })}
      </figure>
      {pieces.some(({ kind }) => kind === "shell") && (
        <p className="text-muted text-xs">
          Nothing runs here. opencode runs each marked command and puts its output in its place.
        </p>
      )}
    </div>
  );
}

export function MarkdownPreview({ document: { text, located } }: { document: Document }) {
  const body = useDeferredValue(located.kind === "rules" ? text : bodyOf(text));
  return body.trim() ? <Markdown text={body} /> : <p className="text-muted">There is no text to show yet.</p>;
}
