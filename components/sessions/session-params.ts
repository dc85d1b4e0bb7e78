import { useQueryStates } from "nuqs";
import { sessionParams } from "@/lib/contracts/filters";
import { createStore } from "@/lib/queries/store";

// Rises to open the conversation afresh, even at the message that the address names already.
const openings = createStore(0);

export function useSessionParams() {
  const [params, setParams] = useQueryStates(sessionParams);
  return {
    ...params,
    setParams,
    opening: openings.useValue((count) => count),
    /** Opens the conversation at a message or, without one, at its end. */
    show(at: string | null, part: string | null = null): void {
      setParams({ tab: null, at, part });
      if (at === params.at) openings.set(openings.get() + 1);
    },
  };
}
