export type Random = ReturnType<typeof createRandom>;

/** The same seed gives the same history. A linear congruential generator is random enough for that. */
export function createRandom(seed: number) {
  let state = seed >>> 0;
  function next(): number {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  }
  const between = (low: number, high: number) => low + Math.floor(next() * (high - low + 1));

  return {
    between,
    chance: (probability: number) => next() < probability,
    pick: <Item>(items: readonly Item[]) => items[between(0, items.length - 1)] as Item,
    /** Earlier items come up more often. */
    favour: <Item>(items: readonly Item[]) => items[Math.floor(next() ** 1.8 * items.length)] as Item,
    /** Mostly small, now and then huge: log-normal around this mean. */
    heavyTailed(mean: number): number {
      const normal = Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next());
      return Math.max(1, Math.round(mean * Math.exp(normal - 0.5)));
    },
  };
}
