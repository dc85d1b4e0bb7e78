// Control, format and odd space characters, which can hide or reorder what is read. Tab and newline are ordinary.
const deceptive = /((?![\t\n ])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}])/u;

const codePoint = (character: string) =>
  `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;

/** Text that someone decides on, with every invisible character spelled out. */
export function Exact({ text }: { text: string }) {
  return text.split(deceptive).map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      // biome-ignore lint/suspicious/noArrayIndexKey: a piece is known only by its place
      <mark key={index} className="mx-px rounded-sm bg-warn/15 px-0.5 text-warn">
        {codePoint(piece)}
      </mark>
    ),
  );
}
