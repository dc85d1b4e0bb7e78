import { type RawBuilder, sql } from "kysely";
import { type Facet, facets, type Grouping, isInterval } from "@/lib/contracts/groupings";
import type { Group, UsageFilter } from "@/lib/contracts/usage";
import { type AccessibleServer, isKnown, listAllServers } from "../access/server-access";
import { selectUsers } from "../accounts/users";
import { isAmong } from "../db/helpers";
import { payersOf, personOf } from "../ledger/payers";
import { hiddenProjects, listVisibleProjects } from "../projects/list-projects";
import type { Context } from "../runtime";
import { quartersOf } from "./calendar";
import type { Column, Selection } from "./sum-usage";

/** How the values of one of the rollups' columns become the groups that an actor sees. */
export interface Grouper {
  column: Column;
  groupOf(value: string): Group;
}

interface FacetGrouper extends Grouper {
  /** The rows of the group with this key. */
  holding(key: string): RawBuilder<boolean>;
}

const overhead = { key: "none", label: "Titles and other overhead" };
const unattributed = { key: "none", label: "Unattributed" };
// One group for them all: a project's id is a hash of its path, against which a guess could be checked.
const hiddenKey = "private";

const named = (name: string): Group => (name ? { key: name, label: name } : overhead);

const byName = (column: Column): FacetGrouper => ({
  column,
  groupOf: named,
  holding: (key) => isAmong(column, key === overhead.key ? ["", key] : [key]),
});

const byProvider: FacetGrouper = {
  column: "model",
  groupOf: (model) => named(model.split("/")[0] ?? ""),
  holding: (key) =>
    key === overhead.key
      ? isAmong("model", [""])
      : sql`substr(model, 1, length(${`${key}/`})) = ${`${key}/`}`,
};

function byServer(servers: AccessibleServer[], groupOf: (server: AccessibleServer) => Group): FacetGrouper {
  const groups = new Map(servers.map((server) => [server.id, groupOf(server)]));
  return {
    column: "serverId",
    groupOf: (id) => groups.get(id) ?? unattributed,
    holding: (key) =>
      isAmong(
        "serverId",
        servers.map(({ id }) => id).filter((id) => groups.get(id)?.key === key),
      ),
  };
}

async function byProject(context: Context): Promise<FacetGrouper> {
  const groups = new Map(
    (await listVisibleProjects(context)).map(({ id, name }) => [id, { key: id, label: name }]),
  );
  return {
    column: "projectId",
    groupOf: (id) => groups.get(id) ?? { key: hiddenKey, label: hiddenProjects },
    holding: (key) =>
      key === hiddenKey
        ? sql`not (${isAmong("projectId", [...groups.keys()])})`
        : isAmong("projectId", groups.has(key) ? [key] : []),
  };
}

async function byFacet(context: Context, facet: Facet): Promise<FacetGrouper> {
  if (facet === "provider") return byProvider;
  if (facet === "project") return byProject(context);
  if (facet !== "server" && facet !== "person") return byName(facet);
  const servers = await listAllServers(context);
  if (facet === "server")
    return byServer(servers, (server) =>
      isKnown(server) ? { key: server.id, label: server.name } : { key: hiddenKey, label: "Private servers" },
    );
  const people = await selectUsers(context.db).execute();
  return {
    column: "payer",
    groupOf(payer) {
      const person = people.find(({ id }) => id === personOf(payer, servers));
      return person ? { key: person.id, label: person.name } : unattributed;
    },
    holding: (key) =>
      key === unattributed.key
        ? sql`not (${isAmong(
            "payer",
            people.flatMap(({ id }) => payersOf(id, servers)),
          )})`
        : isAmong("payer", people.some(({ id }) => id === key) ? payersOf(key, servers) : []),
  };
}

export const createGrouper = async (context: Context, by: Grouping): Promise<Grouper> =>
  isInterval(by) ? byName("period") : byFacet(context, by);

export async function select(context: Context, filter: UsageFilter): Promise<Selection> {
  const conditions = [];
  for (const facet of facets) {
    const key = filter[facet];
    if (key) conditions.push((await byFacet(context, facet)).holding(key));
  }
  return { periods: [quartersOf(filter)], byTool: Boolean(filter.tool), conditions };
}
