export const roleOptions = [
  ["viewer", "Viewer", "Reads what is visible to them."],
  ["member", "Member", "Also answers requests, which runs commands."],
  ["admin", "Admin", "Also manages people and team servers."],
] as const;
