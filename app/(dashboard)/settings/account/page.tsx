import { Prefetched, pageContext, prefetch } from "@/app/page-context";
import { ProfileCard } from "@/components/account/profile-card";
import { TokensCard } from "@/components/account/tokens-card";
import { tokensQuery } from "@/lib/queries/options";
import { listTokens } from "@/lib/server/accounts/tokens";
import { findPassword, findUser } from "@/lib/server/accounts/users";

export const metadata = { title: "Account" };

export default async function Page() {
  const context = await pageContext();
  const { db, actor } = context;
  const [user, password] = await Promise.all([findUser(db, { id: actor.id }), findPassword(db, actor.id)]);
  return (
    <Prefetched queries={[prefetch(tokensQuery(), () => listTokens(context, { limit: 500 }))]}>
      <ProfileCard email={user?.email ?? ""} hasPassword={password !== undefined} />
      <TokensCard />
    </Prefetched>
  );
}
