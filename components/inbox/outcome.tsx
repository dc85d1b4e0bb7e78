import { Status, type Tone } from "@/components/ui/badge";
import { outcomeOf } from "@/lib/contracts/describe-request";
import type { HistoryEntry } from "@/lib/contracts/history";
import type { RequestStatus } from "@/lib/contracts/request-endings";

const tones: Partial<Record<RequestStatus, Tone>> = {
  sending: "busy",
  allowed: "good",
  answered: "good",
  rejected: "bad",
  "rejected-with-another": "bad",
  "outcome-unknown": "warn",
};

export function Outcome({ request }: { request: HistoryEntry }) {
  return <Status tone={tones[request.status] ?? "neutral"}>{outcomeOf(request)}</Status>;
}
