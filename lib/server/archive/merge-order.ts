/**
 * The server's order, with the messages that it has since dropped kept behind the one they followed.
 * Ids say nothing about order: they wrap around, and callers may choose them.
 */
export function mergeOrder(stored: string[], listed: string[]): string[] {
  const isListed = new Set(listed);
  const droppedAfter = new Map<string | null, string[]>([[null, []]]);
  let anchor: string | null = null;
  for (const id of stored) {
    if (isListed.has(id)) {
      anchor = id;
      droppedAfter.set(id, []);
    } else {
      droppedAfter.get(anchor)?.push(id);
    }
  }
  return [null, ...isListed].flatMap((id) => [...(id === null ? [] : [id]), ...(droppedAfter.get(id) ?? [])]);
}
