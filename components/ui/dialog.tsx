"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { IconButton } from "./button";

interface DialogProps {
  title: string;
  /** The title only names the dialog, and the content runs to the edges. */
  bare?: boolean;
  wide?: boolean;
  /** At the bottom, within reach of a thumb. */
  low?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser traps focus, closes on Escape and gives focus back. */
export function Dialog({ title, bare, wide, low, onClose, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("input:not([type=radio]), input:checked, [type=submit]")?.focus();
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={ref}
      aria-label={title}
      closedby={bare ? "any" : "closerequest"}
      onClose={(event) => event.currentTarget.open || onClose()}
      className={clsx(
        "mx-auto max-h-[calc(100dvh-2rem)] w-[calc(100%-2rem)] rounded-xl border bg-surface text-ink shadow-2xl backdrop:bg-scrim sm:max-h-[80vh]",
        low ? "mt-auto mb-18" : "mt-4 sm:mt-[10vh]",
        bare ? "max-w-xl" : wide ? "max-w-3xl p-5" : "max-w-md p-5",
      )}
    >
      {!bare && <h2 className="wrap-anywhere mb-4 pr-8 font-semibold text-base">{title}</h2>}
      {children}
      {/* A phone has no Escape key. It comes last, so that the focus starts in the content. */}
      {!bare && (
        <span className="absolute top-4 right-3.5">
          <IconButton label="Dismiss" icon={X} onClick={onClose} />
        </span>
      )}
    </dialog>
  );
}
