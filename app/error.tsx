"use client";

import { ErrorState } from "@/components/ui/states";

export default function PageError() {
  return (
    <ErrorState
      message="This page failed to load. If it keeps failing, Wheelhouse's log has the cause."
      onRetry={() => location.reload()}
    />
  );
}
