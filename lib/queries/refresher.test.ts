import { QueryClient, QueryObserver } from "@tanstack/react-query";
import { expect, test, vi } from "vitest";
import { createRefresher } from "./refresher";

test("a refresh ends although a query that nothing shows any more is still being fetched", async () => {
  const client = new QueryClient();
  client.prefetchQuery({ queryKey: ["requests", "left behind"], queryFn: () => new Promise(() => {}) });
  const invalidate = client.invalidateQueries.bind(client);
  // A second round would be the first of endless ones.
  vi.spyOn(client, "invalidateQueries")
    .mockImplementationOnce(invalidate)
    .mockRejectedValue(new Error("It spins."));
  await expect(createRefresher(client).refresh(["requests"])).resolves.toBeUndefined();
});

test("an event outdates what is about its own server or about all, and the last one is never dropped", async () => {
  const client = new QueryClient({ defaultOptions: { queries: { staleTime: Infinity } } });
  const reads = { a: 0, b: 0, all: 0 };
  for (const name of Object.keys(reads)) {
    const data = name === "all" ? {} : { serverId: name };
    const queryFn = async () => ++reads[name] && data;
    new QueryObserver(client, { queryKey: ["sessions", name], queryFn, initialData: data }).subscribe(
      () => {},
    );
  }
  const { handle } = createRefresher(client);
  handle({ type: "heartbeat", paceMs: 50 });
  for (let count = 0; count < 5; count++) handle({ type: "sessions", serverId: "a" });
  await expect.poll(() => reads).toEqual({ a: 2, b: 0, all: 2 });
});
