"use client";

import clsx from "clsx";
import { ChevronDown, Search } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";

// 16px on a phone, or Safari zooms in on focus.
const controlClasses =
  "rounded-md border border-line-strong bg-surface px-2.5 text-[16px] placeholder:text-muted sm:text-sm";

export function Input({ className, ...props }: ComponentProps<"input">) {
  return (
    <input
      {...props}
      className={clsx(controlClasses, "h-9 w-full [[readonly]]:bg-sunken sm:h-8", className)}
    />
  );
}

/** Grows with its text. */
export function Textarea({ className, ...props }: ComponentProps<"textarea">) {
  return (
    <textarea
      {...props}
      className={clsx(controlClasses, "field-sizing-content block w-full resize-none py-[5px]", className)}
    />
  );
}

export function Field({ label, hint, ...props }: ComponentProps<"input"> & { label: string; hint?: string }) {
  const id = useId();
  return (
    <div className="space-y-1.5">
      <label htmlFor={id} className="block font-medium">
        {label}
      </label>
      <Input id={id} aria-describedby={hint && `${id}-hint`} {...props} />
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

/** For a control that names itself. */
export function Labelled({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: ReactNode;
  children: ReactNode;
}) {
  return (
    <div className="min-w-0 space-y-1.5">
      <p aria-hidden className="font-medium">
        {label}
      </p>
      {children}
      {hint && <p className="text-muted text-xs">{hint}</p>}
    </div>
  );
}

/** Hands over its fields by name. Posting keeps a password out of the URL if it is sent before the script loads. */
export function Form({
  onValues,
  ...props
}: ComponentProps<"form"> & { onValues(values: Record<string, string>): void }) {
  return (
    <form
      method="post"
      {...props}
      onSubmit={(event) => {
        event.preventDefault();
        onValues(valuesOf(event.currentTarget));
      }}
    />
  );
}

export const valuesOf = (form: HTMLFormElement) =>
  Object.fromEntries(new FormData(form)) as Record<string, string>;

export function FormError({ error }: { error: Error | null }) {
  if (!error) return null;
  return (
    <p role="alert" className="wrap-anywhere text-bad">
      {error.message}
    </p>
  );
}

interface Choice<Value extends string> {
  label: string;
  value: Value;
  options: readonly (readonly [value: Value, label: string])[];
  onChange(value: NoInfer<Value>): void;
}

interface RadiosProps<Value extends string> {
  label: string;
  name: string;
  value: Value;
  options: readonly (readonly [value: Value, label: string, note?: string])[];
  onChange(value: NoInfer<Value>): void;
}

export function Radios<Value extends string>({ label, name, value, options, onChange }: RadiosProps<Value>) {
  return (
    <fieldset className="space-y-1.5">
      <legend className="mb-1.5 font-medium">{label}</legend>
      {options.map(([optionValue, text, note]) => (
        <Option
          key={optionValue}
          type="radio"
          name={name}
          value={optionValue}
          checked={optionValue === value}
          onChange={() => onChange(optionValue)}
          label={text}
          note={note}
        />
      ))}
    </fieldset>
  );
}

export function Option({
  label,
  note,
  ...input
}: ComponentProps<"input"> & { label: ReactNode; note?: ReactNode }) {
  return (
    <label
      className={clsx(
        "flex gap-2.5",
        input.type === "radio"
          ? "rounded-md border px-3 py-2 hover:bg-sunken has-checked:border-accent has-checked:bg-accent/5"
          : "py-1",
      )}
    >
      <input {...input} className="mt-[3px] size-3.5 shrink-0 accent-accent-solid" />
      <span className="wrap-anywhere">
        <span className="font-medium">{label}</span> <span className="block text-muted text-xs">{note}</span>
      </span>
    </label>
  );
}

/** The native control lies unseen over a label, which can be smaller than the 16px that keep Safari from zooming. */
export function Select<Value extends string>({
  label,
  value,
  options,
  onChange,
  full,
  quiet,
}: Choice<Value> & { full?: boolean; quiet?: boolean }) {
  return (
    <span
      className={clsx(
        "relative inline-flex h-9 items-center gap-1.5 rounded-md px-2 -outline-offset-1 outline-accent has-disabled:opacity-60 has-focus-visible:outline-2 sm:h-8",
        quiet ? "text-xs hover:bg-hover hover:text-ink" : "border border-line-strong bg-surface pl-2.5",
        full ? "w-full min-w-0" : "max-w-48 shrink-0",
        (quiet || !value) && "text-muted",
      )}
    >
      <span
        aria-hidden
        data-text={(options.find(([optionValue]) => optionValue === value) ?? options[0])?.[1]}
        className="mr-auto truncate before:content-[attr(data-text)]"
      />
      <ChevronDown className="size-3.5 shrink-0 text-muted" />
      <select
        aria-label={label}
        value={value}
        onChange={(event) => onChange(event.target.value as Value)}
        className="absolute inset-0 size-full appearance-none bg-surface text-[16px] text-ink opacity-0 sm:text-sm"
      >
        {options.map(([optionValue, text]) => (
          <option key={optionValue} value={optionValue}>
            {text}
          </option>
        ))}
      </select>
    </span>
  );
}

export function Segmented<Value extends string>({ label, value, options, onChange }: Choice<Value>) {
  return (
    <fieldset aria-label={label} className="inline-flex shrink-0 rounded-md bg-hover/70 p-0.5">
      {options.map(([optionValue, text]) => (
        <button
          key={optionValue}
          type="button"
          aria-pressed={optionValue === value}
          onClick={() => onChange(optionValue)}
          className="h-7 rounded-[5px] px-2.5 font-medium text-muted text-xs hover:text-ink aria-pressed:bg-raised aria-pressed:text-ink aria-pressed:shadow-xs sm:h-6"
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}

interface FilterSelectsProps<Name extends string> {
  choices: Record<Name, Choice<string>["options"]>;
  values: Record<NoInfer<Name>, string | null>;
  onChange(change: object): void;
}

/** One select per filter, each starting at "any". */
export function FilterSelects<Name extends string>({ choices, values, onChange }: FilterSelectsProps<Name>) {
  return (Object.keys(choices) as Name[]).map((name) => (
    <Select
      key={name}
      label={`Filter by ${name}`}
      value={values[name] ?? ""}
      options={[["", `Any ${name}`], ...choices[name]]}
      onChange={(value) => onChange({ [name]: value || null })}
    />
  ));
}

type Days = Record<"from" | "to", string | null>;

export function DayRange({ values, onChange }: { values: Days; onChange(change: Partial<Days>): void }) {
  const input = (end: keyof Days) => (
    <Input
      type="date"
      aria-label={`Date ${end}`}
      value={values[end] ?? ""}
      onChange={(event) => onChange({ [end]: event.target.value || null })}
      className={clsx("min-w-0 sm:w-32", values[end] && "text-ink")}
    />
  );
  return (
    <div className="flex max-w-full shrink-0 items-center gap-1.5 text-muted max-sm:w-full">
      {input("from")}
      to
      {input("to")}
    </div>
  );
}

interface SearchInputProps {
  label: string;
  value: string | null;
  onChange(value: string | null): void;
  className: string;
  autoFocus?: boolean;
}

export function SearchInput({ label, value, onChange, className, autoFocus }: SearchInputProps) {
  return (
    <div className={clsx("relative shrink-0", className)}>
      <Search className="pointer-events-none absolute top-1/2 left-2.5 size-3.5 -translate-y-1/2 text-muted" />
      <Input
        type="search"
        aria-label={label}
        placeholder={label}
        autoFocus={autoFocus}
        maxLength={300}
        value={value ?? ""}
        onChange={(event) => onChange(event.target.value || null)}
        className="pl-8"
      />
    </div>
  );
}
