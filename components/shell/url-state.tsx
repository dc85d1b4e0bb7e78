import { useSearchParams } from "next/navigation";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { type ReactNode, useEffect, useLayoutEffect } from "react";

/** Queries that were put in the address and that Next has yet to render, oldest first. */
const unrendered: string[] = [];

function remember(query: URLSearchParams): URLSearchParams {
  unrendered.push(query.toString());
  return query;
}

/** Next writes back each query that it has rendered, also over a later one. The next change would build on that, and lose a filter. */
function KeepLatestQuery() {
  const rendered = useSearchParams();
  useLayoutEffect(() => {
    const index = unrendered.lastIndexOf(rendered.toString());
    unrendered.splice(0, index < 0 ? unrendered.length : index + 1);
    // With Next's own state, it takes this for no navigation.
    if (unrendered.length > 0) history.replaceState(history.state, "", `?${unrendered.at(-1)}`);
  }, [rendered]);

  useEffect(() => {
    const forget = () => unrendered.splice(0);
    addEventListener("popstate", forget);
    return () => removeEventListener("popstate", forget);
  }, []);
  return null;
}

/** Lets pages keep their filters in the address. */
export function UrlState({ children }: { children: ReactNode }) {
  return (
    <NuqsAdapter processUrlSearchParams={remember}>
      <KeepLatestQuery />
      {children}
    </NuqsAdapter>
  );
}
