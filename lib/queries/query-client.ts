import { QueryCache, QueryClient } from "@tanstack/react-query";
import { isAppError } from "@/lib/contracts/errors";
import { withQuery } from "@/lib/contracts/with-query";

export const signInUrl = (next: string) => withQuery("/sign-in", { next: next === "/" ? null : next });

export function createQueryClient(): QueryClient {
  return new QueryClient({
    queryCache: new QueryCache({
      onError(error, query) {
        // Other failures leave the last data on screen, but not the loss of the right to see it.
        if (isAppError(error, "not_found", "forbidden")) query.setState({ data: undefined });
        if (isAppError(error, "unauthenticated"))
          location.assign(signInUrl(location.pathname + location.search));
      },
    }),
    defaultOptions: {
      // Live events say what is outdated, and the stream's own retries refetch after a failure.
      queries: { staleTime: 60_000, retry: false, refetchOnWindowFocus: "always", networkMode: "always" },
      // An approval made offline must fail now, not wait and be sent later.
      mutations: { networkMode: "always" },
    },
  });
}
