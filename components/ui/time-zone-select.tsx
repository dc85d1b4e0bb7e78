import { useMemo } from "react";
import { Select } from "./form";
import { useIsHydrated } from "./use-is-hydrated";

export function TimeZoneSelect({ value, onChange }: { value: string; onChange(zone: string): void }) {
  // The server's list is not the browser's.
  const isHydrated = useIsHydrated();
  const zones = useMemo(
    () => (isHydrated ? ["UTC", ...Intl.supportedValuesOf("timeZone")] : []),
    [isHydrated],
  );
  const options = [...new Set([...zones, value])].map((zone) => [zone, zone.replaceAll("_", " ")] as const);
  return <Select label="Time zone" value={value} options={options} onChange={onChange} />;
}
