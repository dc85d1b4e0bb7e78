import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { AccountCard, SignInForm } from "@/components/account/account-forms";
import { identify } from "@/lib/server/accounts/identify";
import { describeRefusal } from "@/lib/server/accounts/sign-in-refusals";
import { findFirstAdminId } from "@/lib/server/accounts/users";
import { pathOnThisSite } from "@/lib/server/http/guards";
import { getRuntime } from "@/lib/server/runtime";
import type { SearchParams } from "../page-context";

export const metadata = { title: "Sign in" };

export default async function Page({ searchParams }: { searchParams: SearchParams }) {
  const { next: target = "/", error } = await searchParams;
  const next = pathOnThisSite(String(target));
  const runtime = getRuntime();
  if (await identify(runtime, await headers())) redirect(next);
  if (await findFirstAdminId(runtime.db))
    return (
      <SignInForm
        next={next}
        provider={runtime.settings.oidc?.name}
        refusal={error && describeRefusal(String(error))}
      />
    );
  return (
    <AccountCard
      title="Nobody has an account yet"
      lead="Open the one-time link that Wheelhouse printed in its terminal to create the first admin. Restarting it prints a new link."
    />
  );
}
