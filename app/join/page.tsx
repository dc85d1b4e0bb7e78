import { AccountCard, JoinForm } from "@/components/account/account-forms";
import { ButtonLink } from "@/components/ui/button";
import { findLink } from "@/lib/server/accounts/links";
import { getRuntime } from "@/lib/server/runtime";
import type { SearchParams } from "../page-context";

export const metadata = { title: "Your account" };

export default async function Page({ searchParams }: { searchParams: SearchParams }) {
  const token = String((await searchParams).token);
  const { db, settings } = getRuntime();
  const link = await findLink(db, token);
  if (link)
    return (
      <JoinForm
        token={token}
        purpose={link.purpose}
        email={link.email}
        role={link.role}
        provider={settings.oidc?.name}
      />
    );
  return (
    <AccountCard
      title="This link no longer works"
      lead="It has been used, or it has expired. Ask an admin for a new one."
    >
      <ButtonLink href="/sign-in">Go to sign-in</ButtonLink>
    </AccountCard>
  );
}
