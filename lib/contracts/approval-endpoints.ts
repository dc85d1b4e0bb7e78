import { z } from "zod";
import { done, type Endpoint } from "./endpoint";
import { grantSchema, grantsQuerySchema, offersSchema, savedApprovalSchema } from "./grants";
import {
  historyEntrySchema,
  historyExportSchema,
  historyFilterSchema,
  historyQuerySchema,
  historySummarySchema,
} from "./history";
import { pageOf, pageQuery } from "./paging";
import { answersSchema, decisionSchema, inboxQuerySchema, requestSchema } from "./requests";

export const approvalEndpoints = {
  listInbox: {
    route: "GET /api/inbox",
    summary: "List pending requests, oldest first",
    permission: "requests:read",
    input: inboxQuerySchema,
    output: pageOf(requestSchema).extend({ total: z.number() }),
  },
  countInbox: {
    route: "GET /api/inbox/count",
    summary: "Count pending requests",
    permission: "requests:read",
    output: z.object({ total: z.number() }),
  },
  getRequest: {
    route: "GET /api/inbox/{id}",
    summary: "Read a request, pending or ended",
    permission: "requests:read",
    output: requestSchema,
  },
  decide: {
    route: "POST /api/inbox/{id}/decision",
    summary: "Allow a request once or always, or reject it",
    permission: "requests:answer",
    input: decisionSchema,
    output: requestSchema,
  },
  answer: {
    route: "POST /api/inbox/{id}/answer",
    summary: "Answer a question",
    permission: "requests:answer",
    input: answersSchema,
    output: requestSchema,
  },
  stopAsker: {
    route: "POST /api/inbox/{id}/stop",
    summary: "Stop the session that waits on a request",
    permission: "sessions:steer",
    output: done,
  },

  listOffers: {
    route: "GET /api/inbox/{id}/offers",
    summary: "The grants that “always” can make for a request",
    permission: "requests:answer",
    output: offersSchema,
  },
  listGrants: {
    route: "GET /api/grants",
    summary: "List grants, newest first",
    permission: "requests:read",
    input: grantsQuerySchema,
    output: pageOf(grantSchema),
  },
  revokeGrant: {
    route: "DELETE /api/grants/{id}",
    summary: "Revoke a grant",
    permission: "requests:answer",
    output: done,
  },
  listSavedApprovals: {
    route: "GET /api/servers/{id}/saved-approvals",
    summary: "List the approvals that an opencode 2 server saved itself",
    permission: "requests:read",
    input: pageQuery(500),
    output: pageOf(savedApprovalSchema),
  },
  revokeSavedApproval: {
    route: "DELETE /api/servers/{id}/saved-approvals/{approvalId}",
    summary: "Revoke one of them",
    permission: "requests:answer",
    output: done,
  },

  listHistory: {
    route: "GET /api/history",
    summary: "List ended requests, newest first",
    permission: "requests:read",
    input: historyQuerySchema,
    output: pageOf(historyEntrySchema),
  },
  summariseHistory: {
    route: "GET /api/history/summary",
    summary: "Waiting times and the most repeated requests",
    permission: "requests:read",
    input: historyFilterSchema,
    output: historySummarySchema,
  },
  exportHistory: {
    route: "GET /api/history/export",
    summary: "Download ended requests as CSV or JSON",
    permission: "requests:read",
    input: historyExportSchema,
  },
} as const satisfies Record<string, Endpoint>;
