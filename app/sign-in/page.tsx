import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { AccountCard, SignInForm } from "@/components/account/account-forms";
import { findFirstUserId } from "@/lib/server/accounts/first-admin";
import { identify } from "@/lib/server/accounts/identify";
import { pathOnThisSite } from "@/lib/server/http/guards";
import { getRuntime } from "@/lib/server/runtime";
import type { SearchParams } from "../page-context";

export const metadata = { title: "Sign in" };

export default async function Page({ searchParams }: { searchParams: SearchParams }) {
  const next = pathOnThisSite(String((await searchParams).next ?? "/"));
  const runtime = getRuntime();
  if (await identify(runtime, await headers())) redirect(next);
  if (await findFirstUserId(runtime.db)) return <SignInForm next={next} />;
  return (
    <AccountCard
      title="Nobody has an account yet"
      lead="Open the one-time link that Wheelhouse printed in its terminal to create the first admin. Restarting it prints a new link."
    />
  );
}
