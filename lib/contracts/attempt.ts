/** What the step returns, or if it throws, what `instead` makes of the error. */
export function attempt<Result, Fallback>(
  step: () => Result,
  instead: (error: Error) => Fallback,
): Result | Fallback {
  try {
    return step();
  } catch (error) {
    return instead(error as Error);
  }
}
