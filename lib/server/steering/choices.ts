import type { Page } from "@/lib/contracts/paging";
import type { Choices } from "@/lib/contracts/steering";
import { notFound, requireAccess } from "../access/server-access";
import { openPlace, type Place, requirePlace } from "../definitions/places";
import { askServer } from "../definitions/read-live";
import { surveyPlace } from "../definitions/survey";
import type { Loaded } from "../opencode/workspace";
import { directoryKey, isWithin } from "../paths";
import type { Context } from "../runtime";
import { requireSession } from "../sessions/read-sessions";

/** Where a prompt would run. A session's directory can lie below the top of its checkout. */
export interface Site {
  checkout: Place;
  directory: string;
}

export type SiteId = { sessionId: string } | { checkoutId: string };

export async function requireSite(context: Context, id: SiteId, right: "see" | "act"): Promise<Site> {
  if ("checkoutId" in id) {
    const checkout = await requirePlace(context, id.checkoutId, right);
    if (checkout.isGlobal) throw notFound("checkout");
    return { checkout, directory: checkout.directory };
  }
  const { serverId, projectId, directory } = (await requireSession(context, id.sessionId)).session;
  const server = await requireAccess(context, serverId, right, "session");
  const all = await context.db
    .selectFrom("checkouts")
    .selectAll()
    .where((eb) => eb.and({ serverId, projectId }))
    .execute();
  const [innermost] = all
    .filter((each) => isWithin(directoryKey(each.directory), directoryKey(directory)))
    .sort((a, b) => b.directory.length - a.directory.length);
  if (!innermost || server.removedAt !== null) throw notFound("checkout");
  return { checkout: await openPlace(context, server, innermost), directory };
}

/** What the server has loaded there, and the files that it came from. Nothing in it is masked. */
export async function inspectSite(context: Context, site: Site) {
  const survey = await surveyPlace(context, site.checkout);
  return { ...site, survey, ...(await askServer({ ...site.checkout, directory: site.directory }, survey)) };
}

export type InspectedSite = Awaited<ReturnType<typeof inspectSite>>;

export function choicesAt({ definitions, models }: InspectedSite): Choices {
  const listed = (isWanted: (each: Loaded) => boolean) =>
    definitions
      .filter((each) => !each.hidden && isWanted(each))
      .map(({ name, description = null, model, variant }) => ({ name, description, model, variant }));
  return {
    agents: listed(({ kind, mode }) => kind === "agent" && mode !== "subagent"),
    subagents: listed(({ kind, mode }) => kind === "agent" && mode !== "primary"),
    commands: listed(({ kind }) => kind === "command"),
    models,
  };
}

export async function readChoices(context: Context, id: SiteId): Promise<Choices> {
  return context.masker.json(choicesAt(await inspectSite(context, await requireSite(context, id, "see"))));
}

export async function findFiles(context: Context, id: SiteId, query: string): Promise<Page<string>> {
  const site = await requireSite(context, id, "act");
  const paths = await site.checkout.workspace.findFiles(site.directory, query);
  return { items: context.masker.json(paths), nextCursor: null };
}
