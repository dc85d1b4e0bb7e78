import { notFound } from "next/navigation";
import { cache } from "react";
import { SessionPage } from "@/components/sessions/session-page";
import { loadSessionParams } from "@/lib/contracts/filters";
import { inboxQuerySchema } from "@/lib/contracts/requests";
import { messagesQuerySchema } from "@/lib/contracts/transcript";
import { inboxQuery, sessionQuery } from "@/lib/queries/options";
import { progressQuery } from "@/lib/queries/steering";
import { sessionSource, transcriptQuery } from "@/lib/queries/transcript";
import { listInbox } from "@/lib/server/inbox/read-requests";
import { listMessages } from "@/lib/server/sessions/read-messages";
import { readProgress } from "@/lib/server/sessions/read-outline";
import { getSession } from "@/lib/server/sessions/read-sessions";
import { orUndefined, Prefetched, pageContext, prefetch, type SearchParams } from "../../../page-context";

interface Props {
  params: Promise<{ id: string }>;
  searchParams: SearchParams;
}

const findSession = cache(async (id: string) => orUndefined(getSession(await pageContext(), id)));

export async function generateMetadata({ params }: Props) {
  return { title: (await findSession((await params).id))?.title ?? "Not found" };
}

export default async function Page({ params, searchParams }: Props) {
  const { id } = await params;
  const context = await pageContext();
  const session = (await findSession(id)) ?? notFound();
  const from = (await loadSessionParams(searchParams)).at ?? undefined;
  const inTree = { session: session.rootId };
  const queries = [
    prefetch(inboxQuery(inTree), () => listInbox(context, inboxQuerySchema.parse(inTree))),
    prefetch(sessionQuery(id), async () => session),
    prefetch(progressQuery(id), () => readProgress(context, id)),
    prefetch(transcriptQuery(sessionSource(id), from), () =>
      listMessages(context, id, messagesQuerySchema.parse({ from })),
    ),
  ];
  return (
    <Prefetched queries={queries}>
      <SessionPage key={id} id={id} />
    </Prefetched>
  );
}
