export const intervals = ["day", "week", "month"] as const;
export type Interval = (typeof intervals)[number];

/** What usage can be filtered by, as well as grouped by. */
export const facets = ["model", "provider", "project", "server", "person", "agent", "tool"] as const;
export type Facet = (typeof facets)[number];

export const groupings = [...intervals, ...facets] as const;
export type Grouping = (typeof groupings)[number];

export const isInterval = (grouping: string): grouping is Interval =>
  intervals.some((each) => each === grouping);
