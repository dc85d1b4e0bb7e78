export const endedStatuses = [
  "allowed",
  "rejected",
  "answered",
  "answered-elsewhere",
  "rejected-with-another",
  "no-longer-pending",
  "outcome-unknown",
] as const;

export const requestStatuses = ["pending", "sending", ...endedStatuses] as const;
export type RequestStatus = (typeof requestStatuses)[number];

export const endCauses = ["aborted", "deleted", "restarted", "server-removed"] as const;
export type EndCause = (typeof endCauses)[number];
