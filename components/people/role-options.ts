export const roleOptions = [
  ["viewer", "Viewer", "reads what is visible to them"],
  ["member", "Member", "also answers requests, which runs commands"],
  ["admin", "Admin", "also manages people and team servers"],
] as const;
