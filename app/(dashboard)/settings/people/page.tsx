import { Prefetched, pageContextWith, prefetch } from "@/app/page-context";
import { InvitesCard } from "@/components/people/invites-card";
import { PeopleCard } from "@/components/people/people-card";
import { invitesQuery, peopleQuery } from "@/lib/queries/options";
import { listInvites } from "@/lib/server/people/invites";
import { listPeople } from "@/lib/server/people/people";

export const metadata = { title: "People" };

export default async function Page() {
  const context = await pageContextWith("people:manage");
  const queries = [
    prefetch(peopleQuery(), () => listPeople(context, { limit: 500 })),
    prefetch(invitesQuery(), () => listInvites(context, { limit: 500 })),
  ];
  return (
    <Prefetched queries={queries}>
      <InvitesCard />
      <PeopleCard />
    </Prefetched>
  );
}
