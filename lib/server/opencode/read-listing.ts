import { z } from "zod";
import { parseAnswer, unexpectedShape } from "./transport";

const records = z.array(z.looseObject({ id: z.string() }));

/** One odd record stops nothing. If none can be read, the server speaks a form that we do not know. */
export function readListing<Session>(value: unknown, convert: (record: unknown) => Session) {
  const sessions: Session[] = [];
  const unreadableIds: string[] = [];
  for (const record of parseAnswer(records, value, "its sessions")) {
    try {
      sessions.push(convert(record));
    } catch {
      unreadableIds.push(record.id);
    }
  }
  if (sessions.length === 0 && unreadableIds.length > 1) throw unexpectedShape("its sessions");
  return { sessions, unreadableIds };
}
