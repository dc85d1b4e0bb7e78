export const maxTextBytes = 4 * 2 ** 20;
// opencode's largest attachment, in base64, with room to spare.
const maxAttachmentBytes = 32 * 2 ** 20;
// As many as the head of a data URL can hold.
const maxOddBytes = 50;

const notice = Buffer.from("\\n[Wheelhouse cut this text here (it is too long); opencode has the rest.]");
const [quote, backslash, newline, letterU] = Buffer.from('"\\\nu');
const isOddInBase64 = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(!/[A-Za-z0-9+/=]/.test(String.fromCharCode(byte))),
);
const continuesCharacter = (byte: number) => (byte & 0xc0) === 0x80;

/** Cuts overlong strings out of JSON as it arrives, so that one vast tool output is never held and costs only its own end. */
export async function* shortenTexts(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const shorten = createShortener();
  for await (const chunk of chunks) yield* shorten(chunk);
}

function createShortener(): (chunk: Uint8Array) => Uint8Array[] {
  let place: "outside" | "in-string" | "past-cut" = "outside";
  let [length, oddBytes, escapeLeft] = [0, 0, 0];

  return (chunk) => {
    const kept: Uint8Array[] = [];
    let keptFrom = 0;
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index] as number;
      if (place === "outside") {
        if (byte === quote) place = "in-string";
      } else if (escapeLeft > 0) {
        length++;
        escapeLeft = escapeLeft === 5 && byte !== letterU ? 0 : escapeLeft - 1;
      } else if (byte === quote || byte === newline) {
        // No JSON string spans lines, but a comment in an event stream can leave a quote open.
        if (place === "past-cut") keptFrom = index;
        place = "outside";
        length = oddBytes = 0;
      } else {
        if (byte === backslash) escapeLeft = 5;
        if (place === "past-cut") continue;
        oddBytes += isOddInBase64[byte] as number;
        const limit = oddBytes > maxOddBytes ? maxTextBytes : maxAttachmentBytes;
        if (++length <= limit || continuesCharacter(byte)) continue;
        kept.push(chunk.subarray(keptFrom, index), notice);
        place = "past-cut";
      }
    }
    return place === "past-cut" ? kept : [...kept, chunk.subarray(keptFrom)];
  };
}
