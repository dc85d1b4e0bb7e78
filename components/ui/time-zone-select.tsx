import { useEffect, useState } from "react";
import { Select } from "./form";

export function TimeZoneSelect({ value, onChange }: { value: string; onChange(zone: string): void }) {
  // After the first render, since the server's list is not the browser's.
  const [zones, setZones] = useState<string[]>([]);
  useEffect(() => setZones(["UTC", ...Intl.supportedValuesOf("timeZone")]), []);
  const options = [...new Set([...zones, value])].map((zone) => [zone, zone.replaceAll("_", " ")] as const);
  return <Select label="Time zone" value={value} options={options} onChange={onChange} />;
}
