"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { type Clock, ClockProvider } from "@/components/ui/clock";
import { useInputMethodGuard } from "@/components/ui/keys";
import { createQueryClient } from "@/lib/queries/query-client";
import { UrlState } from "./url-state";

export function Providers({ children, ...clock }: Clock & { children: ReactNode }) {
  const [client] = useState(createQueryClient);
  useInputMethodGuard();
  return (
    <QueryClientProvider client={client}>
      <UrlState>
        <ClockProvider {...clock}>{children}</ClockProvider>
      </UrlState>
    </QueryClientProvider>
  );
}
