import { TriangleAlert } from "lucide-react";
import { type Risk, riskLabels } from "@/lib/contracts/risks";

export function RiskFlags({ risks = [] }: { risks?: Risk[] }) {
  if (risks.length === 0) return null;
  return (
    <ul aria-label="Risks" className="flex flex-wrap gap-1.5">
      {risks.map((risk) => (
        <li
          key={risk}
          className="flex items-center gap-1 rounded border border-bad/25 bg-bad/5 px-1.5 font-medium text-bad text-xs leading-5"
        >
          <TriangleAlert className="size-3" />
          {riskLabels[risk]}
        </li>
      ))}
    </ul>
  );
}
