import { codePointOf, deceptiveCharacter } from "@/lib/contracts/risks";

/** Text that someone decides on, with every invisible character spelled out. */
export function Exact({ text }: { text: string }) {
  return text.split(deceptiveCharacter).map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      // biome-ignore lint/suspicious/noArrayIndexKey: a piece is known only by its place
      <mark key={index} className="mx-px rounded-sm bg-warn/15 px-0.5 text-warn">
        {codePointOf(piece)}
      </mark>
    ),
  );
}
