export const overviewLists = {
  running: { state: "running", sort: "updated", limit: 50 },
  recent: { sort: "updated", limit: 6 },
} as const;
