import { QueryClient } from "@tanstack/react-query";
import { expect, test, vi } from "vitest";
import { createRefresher } from "./live";

test("a refresh ends although a query that nothing shows any more is still being fetched", async () => {
  const client = new QueryClient();
  client.prefetchQuery({ queryKey: ["requests", "left behind"], queryFn: () => new Promise(() => {}) });
  const invalidate = client.invalidateQueries.bind(client);
  // A second round would be the first of endless ones.
  vi.spyOn(client, "invalidateQueries")
    .mockImplementationOnce(invalidate)
    .mockRejectedValue(new Error("It spins."));
  await expect(createRefresher(client)("requests")).resolves.toBeUndefined();
});
