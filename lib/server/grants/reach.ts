import type { ReachKind } from "@/lib/contracts/grants";
import type { Steps } from "../assessment/assess-call";
import type { Claim, RemoteRequest } from "../opencode/adapter";

export interface Reach {
  kind: ReachKind;
  steps: Steps;
}

export interface Offer {
  kind: ReachKind;
  reaches: (Reach & { pattern: string })[];
}

const maxPatternLength = 2000;
const maxRepeatLength = 300;

const quoted = (word: string) => (/^[^\s'"*]+$/.test(word) ? word : JSON.stringify(word));

function patternOf({ kind, steps }: Reach): string {
  if (kind === "command") return `${steps.map(quoted).join(" ")} *`;
  return steps.join("/") + (kind === "folder" ? "/*" : "");
}

/** What "always" can make of a request, the default first. An exact grant is always the last resort. */
export function listOffers({ claim, content }: RemoteRequest): Offer[] {
  if (!claim) return [];
  const wide = claim.offers.map(({ kind, reaches }) => ({
    kind,
    reaches: reaches.map((steps) => ({ kind, steps, pattern: patternOf({ kind, steps }) })),
  }));
  const { summary } = content;
  const pattern = summary.length > maxPatternLength ? `${summary.slice(0, maxPatternLength)}…` : summary;
  return [...wide, { kind: "exact", reaches: [{ kind: "exact", steps: [claim.fingerprint], pattern }] }];
}

export function repeatPatternOf(request: RemoteRequest): string | null {
  const pattern = listOffers(request)[0]
    ?.reaches.map((reach) => reach.pattern)
    .join("\n");
  return pattern && pattern.length <= maxRepeatLength ? pattern : null;
}

function covers({ kind, steps }: Reach, target: Steps): boolean {
  if (kind === "exact" || (kind === "path" && target.length !== steps.length)) return false;
  return steps.every((step, index) => step === target[index]);
}

/** Those of `grants` that together cover all of a request, or none. They must be for its action and place. */
export function findCover<Grant extends Reach>(grants: Grant[], { fingerprint, targets }: Claim): Grant[] {
  const exact = grants.find(({ kind, steps }) => kind === "exact" && steps[0] === fingerprint);
  if (exact) return [exact];
  const cover = targets.map((target) => grants.find((grant) => covers(grant, target)));
  return cover.every((grant) => grant !== undefined) ? [...new Set(cover)] : [];
}
