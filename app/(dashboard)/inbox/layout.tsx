import type { ReactNode } from "react";
import { InboxHeader } from "@/components/inbox/inbox-header";

export default function InboxLayout({ children }: { children: ReactNode }) {
  return (
    <>
      <InboxHeader />
      {children}
    </>
  );
}
