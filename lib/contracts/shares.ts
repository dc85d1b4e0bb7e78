import { z } from "zod";
import { pageOf, pageQuery } from "./paging";
import { maxCommentLength, reviewLists, verdicts } from "./review-terms";
import { windowQuerySchema } from "./transcript";

const id = z.string().max(254);
const ids = z.array(id).max(1000);
const personSchema = z.object({ id: z.string(), name: z.string() });
const partAddress = z.object({ messageId: id, partId: z.string().max(200) });
const turn = z.number().int().min(1);

export const audienceSchema = z.union(
  [z.literal("team"), ids],
  "must be “team” or a list of people's ids or email addresses",
);
export type Audience = z.infer<typeof audienceSchema>;

/** What the sharer leaves out. */
export const editsSchema = z.object({
  title: z.string().trim().min(1, "is empty").max(300).optional(),
  turns: z
    .object({ from: turn.optional(), to: turn.optional() })
    .default({})
    .describe("Counted from 1, both included"),
  masks: z
    .array(z.string().trim().min(2, "must have two characters or more").max(2000))
    .max(200)
    .default([])
    .describe("Texts to mask, in any case"),
  hidden: z
    .array(partAddress)
    .max(2000)
    .default([])
    .describe("Tool calls whose output is left out, and attachments"),
  dropped: z.array(id).max(2000).default([]).describe("Messages"),
});
export type Edits = z.output<typeof editsSchema>;

const draft = z
  .boolean()
  .default(false)
  .describe("Only make a preview, which nobody else sees until it is published");

export const newShareSchema = editsSchema.pick({ title: true, turns: true, masks: true }).extend({
  sessionId: id,
  audience: audienceSchema.default("team"),
  draft,
});
export type NewShare = z.output<typeof newShareSchema>;

export const uploadQuerySchema = z.object({
  draft: z.stringbool().default(false),
  to: z.string().max(5000).optional().describe("Email addresses, with commas between; without it, the team"),
  update: id.optional().describe("A share whose content this replaces, with its masks kept"),
});
export type UploadQuery = z.output<typeof uploadQuerySchema>;

export const updateSchema = z.object({
  latest: z
    .boolean()
    .default(true)
    .describe(
      "Take the session as it is now, through its latest turn. Otherwise the share itself, to mask more.",
    ),
  draft,
});

export const publishSchema = z.object({
  revision: z.number().describe("Of the preview that was looked at"),
  audience: audienceSchema.optional(),
});

export const shareLinkSchema = z.object({ id: z.string(), url: z.string() });
export type ShareLink = z.infer<typeof shareLinkSchema>;

const reviewerSchema = personSchema.extend({
  state: z.enum(["requested", ...verdicts]),
  outdated: z.boolean().describe("Given before the latest update"),
});
export type Reviewer = z.infer<typeof reviewerSchema>;

export const shareSchema = shareLinkSchema.extend({
  title: z.string().nullable().describe("Null for an admin who is not among its audience"),
  project: z.string().nullable(),
  owner: personSchema,
  audience: z.union([z.literal("team"), z.array(personSchema)]),
  hasPublicLink: z.boolean(),
  reviewers: z.array(reviewerSchema),
  openThreads: z.number(),
  canRevoke: z.boolean(),
  createdAt: z.number(),
  updatedAt: z.number(),
});
export type Share = z.infer<typeof shareSchema>;

export const sharesQuerySchema = pageQuery(50).extend({
  list: z.enum(reviewLists).default("all").describe("Those that wait for your review, your own, or all"),
  session: id.optional(),
});
export type SharesQuery = z.output<typeof sharesQuerySchema>;

const turnSchema = z.object({ messageId: z.string(), text: z.string() });

/** All that a public link shows. */
export const snapshotSchema = z.object({
  title: z.string(),
  revision: z.number(),
  dialect: z.literal([1, 2]),
  directory: z.string(),
  models: z.array(z.string()),
  cost: z.number(),
  messageCount: z.number(),
  fileCount: z.number(),
  turns: z.array(turnSchema),
  subagents: z.array(z.object({ id: z.string(), title: z.string() })),
});
export type Snapshot = z.infer<typeof snapshotSchema>;

const draftSchema = z.object({
  edits: editsSchema,
  allTurns: z.array(z.string()).describe("The start of each prompt that could be included"),
  maskCounts: z.array(z.number()).describe("How often each mask applies"),
  updates: z.string().nullable().describe("The share that this will replace"),
});

export const shareDetailSchema = shareSchema.extend({
  ...snapshotSchema.shape,
  readers: z.array(personSchema).describe("Who can be mentioned"),
  session: z
    .object({ id: z.string(), canAct: z.boolean(), hasNewer: z.boolean() })
    .nullable()
    .describe("Its source, if you see that"),
  publicLink: z.object({ url: z.string(), expiresAt: z.number() }).nullable().describe("Only for its owner"),
  draft: draftSchema.nullable(),
});
export type ShareDetail = z.infer<typeof shareDetailSchema>;

export const shareMessagesQuerySchema = windowQuerySchema.extend({ subagent: id.optional() });
export type ShareMessagesQuery = z.output<typeof shareMessagesQuerySchema>;

const anchorSchema = z.object({
  messageId: id,
  partId: partAddress.shape.partId.optional().describe("A tool call"),
  line: z
    .object({ path: z.string().max(2000), side: z.enum(["old", "new"]), number: z.number().int().min(0) })
    .optional()
    .describe("In that call's diff"),
});
export type Anchor = z.infer<typeof anchorSchema>;

const commentText = z.string().trim().max(maxCommentLength);

export const newCommentSchema = z.object({
  body: commentText.min(1, "is empty").describe("“@” and a reader's name mentions them"),
  anchor: anchorSchema.optional(),
  threadId: id.optional().describe("To reply"),
});
export type NewComment = z.output<typeof newCommentSchema>;

const commentSchema = z.object({ id: z.string(), author: personSchema, body: z.string(), at: z.number() });

const threadSchema = z.object({
  id: z.string(),
  anchor: anchorSchema.nullable(),
  subject: z
    .object({ label: z.string(), quote: z.string(), subagent: z.string().nullable() })
    .nullable()
    .describe("What it is about. Null if it has no anchor, or that is no longer in the share."),
  verdict: z.enum(verdicts).nullable(),
  comments: z.array(commentSchema),
  resolvedBy: z.string().nullable(),
  sentAt: z.number().nullable().describe("When it was last sent to the agent"),
});
export type Thread = z.infer<typeof threadSchema>;
export const threadsSchema = pageOf(threadSchema);

export const verdictSchema = z.object({
  verdict: z.enum(verdicts),
  body: commentText.default(""),
  revision: z.number().optional().describe("Refuse if the share has been updated since this one"),
});
export type Verdict = z.output<typeof verdictSchema>;

export const reviewersSchema = z.object({ people: ids.min(1, "names nobody") });

export const feedbackSchema = z.object({
  threads: ids.min(1, "names no comment"),
  note: commentText.default(""),
  expected: z.string().optional().describe("Refuse if the prompt would not be exactly this"),
});
export type Feedback = z.output<typeof feedbackSchema>;

export const publicLinkSchema = z.object({ days: z.number().int().min(1).max(90).default(7) });
export const sharingSettingsSchema = z.object({ publicLinks: z.boolean() });
