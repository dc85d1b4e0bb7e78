import { Status } from "@/components/ui/badge";
import type { FileState } from "@/lib/contracts/definitions/shapes";

const looks = {
  live: ["good", "Live", "The server reports what this file says."],
  "not-live": ["warn", "Not live", "The server has not loaded this text."],
  overridden: ["hollow", "Overridden", "Another file of the same name is used."],
  off: ["hollow", "Disabled", "The server leaves it out."],
} as const;

export function LiveStatus({ state, differences }: FileState) {
  const [tone, label, meaning] = looks[state];
  return (
    <span
      className="inline-flex"
      title={differences.length > 0 ? `The server differs in: ${differences.join(", ")}.` : meaning}
    >
      <Status tone={tone}>{label}</Status>
    </span>
  );
}
