"use client";

import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { type ComponentProps, useId } from "react";

// 16px on a phone, or Safari zooms in on focus.
export const controlClasses =
  "rounded-md border border-line-strong bg-surface px-2.5 text-[16px] placeholder:text-muted sm:text-sm";

export function Input({ className, ...props }: ComponentProps<"input">) {
  return <input {...props} className={clsx(controlClasses, "h-9 w-full sm:h-8", className)} />;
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
  onChange(value: Value): void;
}

export function Select<Value extends string>({ label, value, options, onChange }: Choice<Value>) {
  return (
    <span className="relative inline-flex shrink-0">
      <select
        aria-label={label}
        value={value}
        onChange={(event) => onChange(event.target.value as Value)}
        className={clsx(
          controlClasses,
          "field-sizing-content h-9 max-w-48 appearance-none truncate pr-7 sm:h-8",
          !value && "text-muted",
        )}
      >
        {options.map(([optionValue, text]) => (
          <option key={optionValue} value={optionValue}>
            {text}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute top-1/2 right-2 size-3.5 -translate-y-1/2 text-muted" />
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
          className="h-7 rounded-[5px] px-2.5 font-medium text-muted text-xs hover:text-ink aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-xs sm:h-6"
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}
