import type { Metadata, Viewport } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { Providers } from "@/components/shell/providers";
import { readTimeZone } from "./page-context";
import "./globals.css";

export const metadata: Metadata = { title: { default: "Wheelhouse", template: "%s · Wheelhouse" } };
export const viewport: Viewport = { viewportFit: "cover" };

export default async function RootLayout({ children }: { children: ReactNode }) {
  const theme = (await cookies()).get("wheelhouse-theme")?.value;
  return (
    <html lang="en" data-theme={theme}>
      <body>
        <Providers now={Date.now()} timeZone={await readTimeZone()}>
          {children}
        </Providers>
      </body>
    </html>
  );
}
