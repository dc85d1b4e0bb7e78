import { notFound } from "next/navigation";
import { cache } from "react";
import { SessionPage } from "@/components/sessions/session-page";
import { inboxQuerySchema } from "@/lib/contracts/requests";
import { messagesQuerySchema } from "@/lib/contracts/transcript";
import { inboxQuery, sessionQuery } from "@/lib/queries/options";
import { sessionSource, transcriptQuery } from "@/lib/queries/transcript";
import { listInbox } from "@/lib/server/inbox/read-requests";
import { listMessages } from "@/lib/server/sessions/read-messages";
import { getSession } from "@/lib/server/sessions/read-sessions";
import { orUndefined, Prefetched, pageContext, prefetch } from "../../../page-context";

interface Props {
  params: Promise<{ id: string }>;
}

const findSession = cache(async (id: string) => orUndefined(getSession(await pageContext(), id)));

export async function generateMetadata({ params }: Props) {
  return { title: (await findSession((await params).id))?.title };
}

export default async function Page({ params }: Props) {
  const { id } = await params;
  const context = await pageContext();
  const session = (await findSession(id)) ?? notFound();
  const inTree = { session: session.rootId };
  const queries = [
    prefetch(inboxQuery(inTree), () => listInbox(context, inboxQuerySchema.parse(inTree))),
    prefetch(sessionQuery(id), async () => session),
    prefetch(transcriptQuery(sessionSource(id)), () =>
      listMessages(context, id, messagesQuerySchema.parse({})),
    ),
  ];
  return (
    <Prefetched queries={queries}>
      <SessionPage key={id} id={id} />
    </Prefetched>
  );
}
