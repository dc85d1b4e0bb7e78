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
  "session.stop": "stopped a session",
} as const;

export type AuditAction = keyof typeof auditActions;

export const auditActionNames = Object.keys(auditActions) as AuditAction[];
