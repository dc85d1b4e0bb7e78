import { notFound, redirect } from "next/navigation";
import { orUndefined, pageContext } from "@/app/page-context";
import { editorUrl } from "@/lib/contracts/definitions/links";
import { pathFor } from "@/lib/contracts/definitions/paths";
import { offerRule } from "@/lib/server/definitions/offer-rule";
import { listDefinitions } from "@/lib/server/definitions/read-definitions";

/** Leads to the file of the agent that asked, or to a new one that overrides it. */
export default async function Page({ params }: { params: Promise<{ id: string }> }) {
  const { id: request } = await params;
  const context = await pageContext();
  const { checkoutId, agent } = (await orUndefined(offerRule(context, request))) ?? notFound();
  // If the server is away, the editor says so.
  const list = await listDefinitions(context, checkoutId, {
    kind: "agent",
    limit: Infinity,
    fresh: true,
  }).catch(() => undefined);
  const own = list?.items.findLast(({ name, disabled }) => name === agent && !disabled);
  const file = own ? { path: own.path } : { path: pathFor("agent", agent, false), override: agent };
  redirect(editorUrl("agent", { in: checkoutId, request, ...file }));
}
