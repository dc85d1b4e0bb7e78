import { type ComponentProps, type ReactNode, useState } from "react";
import { Input, Labelled, Option, Select, Textarea } from "@/components/ui/form";
import { getField, setFields } from "@/lib/contracts/definitions/edit-fields";
import { asTyped, fromTyped, withBody } from "@/lib/contracts/definitions/edit-text";
import { bodyOf, lineEndOf } from "@/lib/contracts/definitions/frontmatter";
import type { Document } from "./use-document";

export interface FieldProps {
  document: Document;
  field: string;
  label: string;
}

/** A field as text, whatever the file has there. Setting it to nothing removes it. */
export function bind({ type, fields = {}, edit }: Document, field: string) {
  const value = getField(type, fields, field) ?? "";
  return {
    value: typeof value === "object" ? JSON.stringify(value) : String(value),
    set: (next: unknown) =>
      edit((text) => setFields(type, text, { [field]: next === "" ? null : next }), field),
  };
}

/** Shows what is typed while it has the focus, although the file may spell that otherwise or not take it yet. */
export function TypedInput({
  value,
  onType,
  ...props
}: ComponentProps<"input"> & { onType(text: string): void }) {
  const [typed, setTyped] = useState<string>();
  return (
    <Input
      autoComplete="off"
      autoCapitalize="none"
      spellCheck={false}
      {...props}
      value={typed ?? value}
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => {
        setTyped(target.value);
        onType(target.value);
      }}
    />
  );
}

export function TextField({ document, field, label, hint }: FieldProps & { hint?: string }) {
  const { value, set } = bind(document, field);
  return (
    <Labelled label={label} hint={hint}>
      <Textarea aria-label={label} rows={1} value={value} onChange={({ target }) => set(target.value)} />
    </Labelled>
  );
}

export function NumberField({ document, field, label }: FieldProps) {
  const { value, set } = bind(document, field);
  // What is no number goes in as text, where it shows as a problem.
  const read = (text: string) =>
    /^-?(\d+([.,]\d{0,2}|\.\d*)?|[.,]\d+)$/.test(text) ? Number(text.replace(",", ".")) : text;
  return (
    <Labelled label={label}>
      <TypedInput
        aria-label={label}
        inputMode="decimal"
        placeholder="Default"
        value={value}
        onType={(text) => set(read(text.trim()))}
      />
    </Labelled>
  );
}

/** `unset` says what applies without a choice. A value that is none of the choices stays, and is marked. */
export function ChoiceField({
  document,
  field,
  label,
  choices,
  unset,
}: FieldProps & { choices: readonly string[]; unset: string }) {
  const { value, set } = bind(document, field);
  const foreign =
    value && !choices.includes(value)
      ? [[value, choices.length > 0 ? `${value} (not offered here)` : value] as const]
      : [];
  return (
    <Labelled label={label}>
      <Select
        full
        label={label}
        value={value}
        options={[["", unset], ...foreign, ...choices.map((each) => [each, each] as const)]}
        onChange={set}
      />
    </Labelled>
  );
}

export function SwitchField({ document, field, label, note }: FieldProps & { note: string }) {
  const { value, set } = bind(document, field);
  return (
    <Option
      type="checkbox"
      label={label}
      note={note}
      checked={value === "true"}
      onChange={({ target }) => set(target.checked || "")}
    />
  );
}

export function BodyField({
  document: { text, edit },
  label,
  hint,
}: Omit<FieldProps, "field"> & { hint?: ReactNode }) {
  const retype = (typed: string) => (before: string) =>
    withBody(before, fromTyped(bodyOf(before), typed, lineEndOf(before)));
  return (
    <Labelled label={label} hint={hint}>
      <Textarea
        aria-label={label}
        className="max-h-[70vh] min-h-32"
        value={asTyped(bodyOf(text))}
        onChange={({ target }) => edit(retype(target.value))}
      />
    </Labelled>
  );
}
