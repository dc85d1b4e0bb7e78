import { z } from "zod";
import {
  actorSchema,
  inviteSchema,
  joinSchema,
  newInviteSchema,
  newTokenSchema,
  passwordChangeSchema,
  personChangeSchema,
  personSchema,
  signInSchema,
  tokenSchema,
} from "./accounts";
import { approvalEndpoints } from "./approval-endpoints";
import { auditEntrySchema, auditExportSchema, auditQuerySchema } from "./audit";
import { definitionEndpoints } from "./definition-endpoints";
import { done, type Endpoint } from "./endpoint";
import { machineEndpoints } from "./machine-endpoints";
import { noticeEndpoints } from "./notice-endpoints";
import { pageOf, pageQuery } from "./paging";
import {
  connectionSchema,
  newServerSchema,
  projectSchema,
  serverChangeSchema,
  serverSchema,
  serversQuerySchema,
  sharingSchema,
} from "./servers";
import { sessionEndpoints } from "./session-endpoints";
import { setupEndpoints } from "./setup-endpoints";
import { shareEndpoints } from "./share-endpoints";
import { steeringEndpoints } from "./steering-endpoints";
import { usageEndpoints } from "./usage-endpoints";

const retentionDays = z.number().int().min(1).max(36_500);
const retentionSchema = z.object({ days: retentionDays.nullable().describe("Null keeps them for ever") });

/** The whole HTTP API. A handler can only be built from an entry here, so none lacks a permission. */
export const endpoints = {
  health: { route: "GET /api/health", summary: "Answers once ready", permission: "public", output: done },
  ready: {
    route: "GET /api/ready",
    summary: "The same, but only while the database answers",
    permission: "public",
    output: done,
  },
  metrics: {
    route: "GET /api/metrics",
    summary: "This replica's figures, for Prometheus",
    permission: "metrics:read",
  },
  getRetention: {
    route: "GET /api/settings/retention",
    summary: "How long transcripts are kept, and how many a shorter time would erase",
    permission: "retention:read",
    input: z.object({ days: z.coerce.number().pipe(retentionDays).optional() }),
    output: retentionSchema.extend({ due: z.number() }),
  },
  setRetention: {
    route: "PUT /api/settings/retention",
    summary: "Purge sessions that have not changed for this many days, from now on",
    permission: "retention:manage",
    input: retentionSchema,
    output: done,
  },
  openApi: { route: "GET /api/openapi.json", summary: "This description of the API", permission: "public" },
  events: {
    route: "GET /api/events",
    summary: "Server-sent events that say what changed",
    permission: "sessions:read",
    input: z.object({
      watch: z.string().max(100).optional().describe("A root session whose text to stream"),
    }),
  },

  join: {
    route: "POST /api/join",
    summary: "Use a one-time link to create an account or reset its password, and sign in",
    permission: "public",
    input: joinSchema,
    output: done,
  },
  signIn: {
    route: "POST /api/sign-in",
    summary: "Sign in",
    permission: "public",
    input: signInSchema,
    output: done,
  },
  signOut: { route: "POST /api/sign-out", summary: "Sign out", permission: "account:read", output: done },
  me: { route: "GET /api/me", summary: "Who is signed in", permission: "account:read", output: actorSchema },
  beginSingleSignOn: {
    route: "POST /api/auth/oidc",
    summary: "The provider's address, for signing in there",
    permission: "public",
    input: z.object({ next: z.string().max(2000).default("/") }),
    output: z.object({ url: z.string() }),
  },
  finishSingleSignOn: {
    route: "GET /api/auth/callback/oidc",
    summary: "Where the provider sends people back to",
    permission: "public",
  },
  changePassword: {
    route: "POST /api/me/password",
    summary: "Change your password",
    permission: "account:edit",
    input: passwordChangeSchema,
    output: done,
  },
  listTokens: {
    route: "GET /api/tokens",
    summary: "List your API tokens",
    permission: "account:read",
    input: pageQuery(500),
    output: pageOf(tokenSchema),
  },
  createToken: {
    route: "POST /api/tokens",
    summary: "Create an API token; its secret is shown only here",
    permission: "account:edit",
    input: newTokenSchema,
    output: tokenSchema.extend({ secret: z.string() }),
  },
  revokeToken: {
    route: "DELETE /api/tokens/{id}",
    summary: "Revoke one of your API tokens",
    permission: "account:edit",
    output: done,
  },
  signOutEverywhere: {
    route: "POST /api/me/sign-out",
    summary: "End all your sign-ins and revoke your tokens",
    permission: "account:edit",
    output: done,
  },

  listPeople: {
    route: "GET /api/people",
    summary: "List people",
    permission: "people:read",
    input: pageQuery(500),
    output: pageOf(personSchema),
  },
  editPerson: {
    route: "PATCH /api/people/{id}",
    summary: "Change a role, deactivate or reactivate",
    permission: "people:manage",
    input: personChangeSchema,
    output: personSchema,
  },
  signOutPerson: {
    route: "POST /api/people/{id}/sign-out",
    summary: "End a person's sign-ins and revoke their tokens",
    permission: "people:manage",
    output: done,
  },
  listInvites: {
    route: "GET /api/invites",
    summary: "List open invitations",
    permission: "invites:read",
    input: pageQuery(500),
    output: pageOf(inviteSchema),
  },
  invite: {
    route: "POST /api/invites",
    summary: "Invite someone; the link is shown only here",
    permission: "people:manage",
    input: newInviteSchema,
    output: inviteSchema.extend({ url: z.string() }),
  },
  withdrawInvite: {
    route: "DELETE /api/invites/{id}",
    summary: "Withdraw an invitation",
    permission: "people:manage",
    output: done,
  },
  listAudit: {
    route: "GET /api/audit",
    summary: "Read the audit log, newest first",
    permission: "audit:read",
    input: auditQuerySchema,
    output: pageOf(auditEntrySchema),
  },
  exportAudit: {
    route: "GET /api/audit/export",
    summary: "Download the audit log as CSV or JSON",
    permission: "audit:read",
    input: auditExportSchema,
  },

  listServers: {
    route: "GET /api/servers",
    summary: "List servers",
    permission: "servers:read",
    input: serversQuerySchema,
    output: pageOf(serverSchema),
  },
  addServer: {
    route: "POST /api/servers",
    summary: "Add a team server",
    permission: "servers:manage",
    input: newServerSchema,
    output: serverSchema,
  },
  testConnection: {
    route: "POST /api/servers/test",
    summary: "Try an address and a password without saving them",
    permission: "servers:manage",
    input: connectionSchema,
    output: z.object({ version: z.string() }),
  },
  getServer: {
    route: "GET /api/servers/{id}",
    summary: "Read a server",
    permission: "servers:read",
    output: serverSchema,
  },
  testServer: {
    route: "POST /api/servers/{id}/test",
    summary: "Try a server's settings, with any changes, without saving them",
    permission: "servers:edit-own",
    input: serverChangeSchema,
    output: z.object({ version: z.string() }),
  },
  editServer: {
    route: "PATCH /api/servers/{id}",
    summary: "Change a server",
    permission: "servers:edit-own",
    input: serverChangeSchema,
    output: serverSchema,
  },
  shareServer: {
    route: "PUT /api/servers/{id}/sharing",
    summary: "Set who sees a server and who may act on it",
    permission: "servers:edit-own",
    input: sharingSchema,
    output: serverSchema,
  },
  removeServer: {
    route: "DELETE /api/servers/{id}",
    summary: "Stop following a server; its archive stays",
    permission: "servers:edit-own",
    output: done,
  },
  listProjects: {
    route: "GET /api/projects",
    summary: "List projects with their checkouts",
    permission: "sessions:read",
    input: pageQuery(500),
    output: pageOf(projectSchema),
  },

  ...machineEndpoints,
  ...sessionEndpoints,
  ...steeringEndpoints,
  ...approvalEndpoints,
  ...noticeEndpoints,
  ...usageEndpoints,
  ...definitionEndpoints,
  ...setupEndpoints,
  ...shareEndpoints,
} as const satisfies Record<string, Endpoint>;

export type Answer<Name extends keyof typeof endpoints> = (typeof endpoints)[Name] extends {
  output: z.ZodType;
}
  ? z.output<(typeof endpoints)[Name]["output"]>
  : never;
