import { useQuery } from "@tanstack/react-query";
import { statsQuery } from "@/lib/queries/options";

/** The people, models, agents or tools to filter by: those that have been used. */
export function useUsageChoices(by: "person" | "model" | "agent" | "tool") {
  // Under a key of its own, so that it is not fetched again with every model call.
  const rows =
    useQuery({ ...statsQuery({ by, tz: "UTC" }), queryKey: ["servers", "used", by] }).data?.rows ?? [];
  return rows
    .filter(({ key, calls }) => key && (calls > 0 || by === "tool"))
    .map(({ key, label }) => [key, label] as const);
}
