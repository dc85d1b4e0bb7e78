import {
  dehydrate,
  HydrationBoundary,
  type InferDataFromTag,
  QueryClient,
  type QueryKey,
} from "@tanstack/react-query";
import { cookies, headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache, type ReactNode } from "react";
import { isAppError } from "@/lib/contracts/errors";

import { hasScope, type Scope } from "@/lib/contracts/roles";
import { timeZoneSchema } from "@/lib/contracts/usage";
import { signInUrl } from "@/lib/queries/query-client";
import { identify } from "@/lib/server/accounts/identify";
import { type Context, getRuntime } from "@/lib/server/runtime";

export type SearchParams = Promise<Record<string, string | string[] | undefined>>;

/** The signed-in person's context, looked up once per request. Anyone else is sent to sign in. */
export const pageContext = cache(async (): Promise<Context> => {
  const requestHeaders = await headers();
  const runtime = getRuntime();
  const actor = await identify(runtime, requestHeaders);
  return actor ? { ...runtime, actor } : redirect(signInUrl(requestHeaders.get("x-wheelhouse-path") ?? "/"));
});

/** For a page that only some roles have. To the others it does not exist. */
export async function pageContextWith(scope: Scope): Promise<Context> {
  const context = await pageContext();
  return hasScope(context.actor, scope) ? context : notFound();
}

/** The browser leaves its zone in a cookie, so that the server's "today" is the viewer's. */
export async function readTimeZone(): Promise<string> {
  return timeZoneSchema.catch("UTC").parse((await cookies()).get("wheelhouse-tz")?.value);
}

interface Prefetch {
  queryKey: QueryKey;
  queryFn(): Promise<unknown>;
}

/** Pairs a query with the service that answers it, and checks that their types agree. */
export function prefetch<Key extends QueryKey>(
  { queryKey }: { queryKey: Key },
  queryFn: () => Promise<NoInfer<InferDataFromTag<unknown, Key>>>,
): Prefetch {
  return { queryKey, queryFn };
}

/** Sends a page with its data. A query that fails here is asked again by the browser, which shows the error. */
export async function Prefetched({ queries, children }: { queries: Prefetch[]; children: ReactNode }) {
  const client = new QueryClient();
  await Promise.all(queries.map((query) => client.prefetchQuery(query)));
  return <HydrationBoundary state={dehydrate(client)}>{children}</HydrationBoundary>;
}

export async function orUndefined<Found>(lookup: Promise<Found>): Promise<Found | undefined> {
  return lookup.catch((error) => (isAppError(error, "not_found") ? undefined : Promise.reject(error)));
}
