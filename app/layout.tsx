import interUrl from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2";
import type { Metadata, Viewport } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { preload } from "react-dom";
import { Providers } from "@/components/shell/providers";
import { readTimeZone } from "./page-context";
import "./globals.css";

export const metadata: Metadata = { title: { default: "Wheelhouse", template: "%s · Wheelhouse" } };
export const viewport: Viewport = { viewportFit: "cover" };

export default async function RootLayout({ children }: { children: ReactNode }) {
  preload(interUrl, { as: "font", type: "font/woff2", crossOrigin: "" });
  const theme = (await cookies()).get("wheelhouse-theme")?.value;
  return (
    <html lang="en" data-theme={theme}>
      <head>
        {/* Nothing is painted half-parsed, since it would move as the rest arrives. */}
        <link rel="expect" href="#page-end" blocking="render" />
      </head>
      <body>
        <Providers now={Date.now()} timeZone={await readTimeZone()}>
          {children}
        </Providers>
        <div id="page-end" hidden />
      </body>
    </html>
  );
}
