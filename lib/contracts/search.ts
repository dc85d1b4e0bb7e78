import { z } from "zod";
import { pageOf, pageQuery } from "./paging";
import { sessionStates } from "./session-states";
import { dayRange } from "./usage";

const filter = z.string().max(300).optional();

export const searchQuerySchema = pageQuery(20).extend({
  q: z
    .string()
    .max(500)
    .default("")
    .describe('Words, "phrases" and prefix*es, all of which must occur in one message or title'),
  project: filter,
  server: filter,
  person: filter,
  model: filter,
  agent: filter,
  tool: filter,
  state: z.enum(sessionStates).optional(),
  session: filter.describe("Only its own messages"),
  ...dayRange,
});
export type SearchQuery = z.output<typeof searchQuerySchema>;

const hitSchema = z.object({
  sessionId: z.string().nullable().describe("Null for a share of a session that you do not see"),
  shareId: z.string().nullable(),
  messageId: z.string().nullable().describe("Null for a title"),
  path: z.string().describe("The page that shows it"),
  title: z.string(),
  project: z.string().nullable(),
  where: z.string().describe("title, prompt, answer, or a tool's name"),
  at: z.number(),
  snippet: z.string(),
  highlights: z.array(z.tuple([z.number(), z.number()])).describe("Ranges of the snippet"),
});
export type Hit = z.infer<typeof hitSchema>;

export const hitsSchema = pageOf(hitSchema);
