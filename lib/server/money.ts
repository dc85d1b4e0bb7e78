const unitsPerDollar = 1e9;

/** Money is stored and summed as whole billionths of a dollar, so that no total drifts. */
export const toUnits = (dollars: number) => Math.round(dollars * unitsPerDollar);
export const toDollars = (units: number) => units / unitsPerDollar;
