import { AccountCard, JoinForm } from "@/components/account/account-forms";
import { ButtonLink } from "@/components/ui/button";
import { findInvite } from "@/lib/server/accounts/first-admin";
import { getRuntime } from "@/lib/server/runtime";
import type { SearchParams } from "../page-context";

export const metadata = { title: "Create your account" };

export default async function Page({ searchParams }: { searchParams: SearchParams }) {
  const token = String((await searchParams).token);
  if (await findInvite(getRuntime().db, token)) return <JoinForm token={token} />;
  return (
    <AccountCard title="This link no longer works" lead="It has been used, or it has expired.">
      <ButtonLink href="/sign-in">Go to sign-in</ButtonLink>
    </AccountCard>
  );
}
