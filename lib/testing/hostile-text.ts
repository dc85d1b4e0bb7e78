import * as fc from "fast-check";
import { isAppError } from "@/lib/contracts/errors";

/** A format's own pieces in any order, with the odd foreign character. */
export function jumbleOf(pieces: string[]) {
  const piece = fc.oneof(
    { weight: 9, arbitrary: fc.constantFrom(...pieces) },
    fc.string({ unit: "binary", maxLength: 2 }),
  );
  return fc.array(piece, { maxLength: 30, size: "max" }).map((each) => each.join(""));
}

/** Mostly such a jumble, and now and then one with a few pieces repeated up to `length`, which finds recursion and backtracking. */
export function hostileText(pieces: string[], length: number) {
  const jumble = jumbleOf(pieces);
  const unit = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 3 });
  const repeated = fc
    .tuple(jumble, unit, fc.constantFrom(length / 100, length), jumble)
    .map(([head, parts, size, tail]) => head + "".padEnd(size, parts.join("")) + tail);
  return fc.oneof({ weight: 4, arbitrary: jumble }, repeated);
}

/** Undefined if the input is refused in words. Any other error fails the test. */
export function unlessRefused<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (!isAppError(error)) throw error;
  }
}
