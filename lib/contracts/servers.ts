import { z } from "zod";
import { acceptLevels } from "./machine-terms";
import { pageQuery } from "./paging";
import { readServerUrl } from "./server-url";

const namedPerson = z.object({ id: z.string().max(100), mayAct: z.boolean() });

/** Who may use a server besides its owner. Acting also takes the role of member or admin. */
export const sharingSchema = z.object({
  everyone: z.enum(["acts", "sees", "nothing"]).describe("What people get without being named"),
  people: z
    .array(namedPerson)
    .max(1000)
    .refine((people) => new Set(people.map(({ id }) => id)).size === people.length, "names someone twice"),
});
export type Sharing = z.infer<typeof sharingSchema>;

export const serverSchema = z.object({
  id: z.string(),
  name: z.string(),
  url: z.string(),
  username: z.string(),
  kind: z.enum(["team", "personal"]),
  accepts: z.enum(acceptLevels).nullable().describe("Set for a connected machine, which has no `url`"),
  version: z.string().nullable(),
  state: z.enum(["connecting", "syncing", "live", "offline", "error"]),
  problem: z.string().nullable(),
  lastContactAt: z.number().nullable(),
  sessions: z.object({ total: z.number(), synced: z.number(), unreadable: z.number() }),
  owner: z.object({ id: z.string(), name: z.string() }).nullable(),
  sharing: sharingSchema.extend({ people: z.array(namedPerson.extend({ name: z.string() })) }),
  access: z.object({ see: z.boolean(), act: z.boolean(), manage: z.boolean() }).describe("The caller's own"),
});
export type Server = z.infer<typeof serverSchema>;

export const serversQuerySchema = pageQuery(500).extend({
  removed: z.stringbool().optional().describe("List removed servers, whose archives stay, instead"),
});
export type ServersQuery = z.output<typeof serversQuerySchema>;
export type ServerState = Server["state"];

export const serverUrlSchema = z
  .string()
  .max(2000)
  .transform((text, context) => {
    const read = readServerUrl(text);
    if ("url" in read) return read.url;
    context.addIssue(read.fault);
    return z.NEVER;
  });

const name = z.string().trim().min(1, "is empty").max(80);
const username = z.string().trim().min(1, "is empty").max(200);
const password = z.string().max(1000);

export const connectionSchema = z.object({
  url: serverUrlSchema,
  username: username.default("opencode"),
  password: password.default(""),
});
export type Connection = z.output<typeof connectionSchema>;

export const newServerSchema = connectionSchema.extend({ name });
export type NewServer = z.output<typeof newServerSchema>;

export const serverChangeSchema = z.object({ name, url: serverUrlSchema, username, password }).partial();
export type ServerChange = z.output<typeof serverChangeSchema>;

export const projectSchema = z.object({
  id: z.string(),
  name: z.string(),
  checkouts: z.array(z.object({ id: z.string(), serverId: z.string(), directory: z.string() })),
});
export type Project = z.infer<typeof projectSchema>;
