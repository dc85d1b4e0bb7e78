const shortestKey = 20;

const inKeys = new Uint8Array(128).map((_, code) => Number(/[\w+/-]/.test(String.fromCharCode(code))));

/**
 * The lines that could hold a provider's key, since each of those has a long unbroken run. Few lines do, and
 * this steps over most characters, where the two dozen rules would each read them all.
 */
export function linesWithLongWords(text: string): string {
  const lines = [];
  for (let end = shortestKey - 1; end < text.length;) {
    let start = end;
    while (start > end - shortestKey && inKeys[text.charCodeAt(start)]) start--;
    if (start <= end - shortestKey) {
      const lineEnd = text.indexOf("\n", end);
      start = lineEnd < 0 ? text.length : lineEnd;
      lines.push(text.slice(text.lastIndexOf("\n", end) + 1, start));
    }
    end = start + shortestKey;
  }
  return lines.join("\n");
}
