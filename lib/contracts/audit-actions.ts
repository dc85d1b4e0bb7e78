/** Everything that the audit log records, in words that follow the person's name. */
export const auditActions = {
  "account.create": "created their account",
  "account.sign-in": "signed in",
  "account.sign-in-failed": "failed to sign in",
  "account.link": "moved their account to single sign-on",
  "account.password": "set a new password",
  "account.reset-link": "made a password reset link",
  "person.edit": "changed a person's access",
  "person.sign-out": "signed a person out everywhere",
  "invite.create": "invited someone",
  "invite.revoke": "withdrew an invitation",
  "token.create": "created an API token",
  "token.revoke": "revoked an API token",
  "server.add": "added a server",
  "server.edit": "edited a server",
  "server.access": "changed who may use a server",
  "server.remove": "removed a server",
  "request.decide": "answered a request",
  "request.grant": "allowed a request through a grant",
  "grant.create": "made a grant",
  "grant.revoke": "revoked a grant",
  "saved-approval.revoke": "revoked an approval that opencode had saved",
  "webhook.add": "added a webhook",
  "webhook.remove": "removed a webhook",
  "price.set": "set a price",
  "price.remove": "removed a price",
  "budget.set": "set a budget",
  "budget.remove": "removed a budget",
  "session.stop": "stopped a session",
  "definition.save": "saved a definition",
  "definition.rename": "renamed a definition",
  "definition.delete": "deleted a definition",
  "server.reload": "reloaded opencode",
} as const;

export type AuditAction = keyof typeof auditActions;

export const auditActionNames = Object.keys(auditActions) as AuditAction[];
