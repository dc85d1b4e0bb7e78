import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page";

export default function CommandsLayout({ children }: { children: ReactNode }) {
  return (
    <>
      <PageHeader title="Commands" />
      {children}
    </>
  );
}
