import { useQuery } from "@tanstack/react-query";
import { useServers } from "@/components/servers/server-status";
import { Select } from "@/components/ui/form";
import { listPlaces } from "@/lib/contracts/definitions/place-choices";
import { projectsQuery } from "@/lib/queries/options";

export const usePlaces = () => listPlaces(useQuery(projectsQuery()).data?.items ?? [], useServers());

export function PlacePicker({ placeId, onChange }: { placeId: string; onChange(placeId: string): void }) {
  return (
    <span className="flex w-full sm:w-64">
      <Select
        full
        label="Checkout"
        value={placeId}
        options={usePlaces().map(({ id, label }) => [id, label] as const)}
        onChange={onChange}
      />
    </span>
  );
}
