const forbid = (name, from, to) => ({
  name,
  severity: "error",
  from: { path: from, pathNot: "\\.test\\.ts$" },
  to,
});
const ours = "^(app|components|lib)/";

module.exports = {
  forbidden: [
    forbid("contracts-stand-alone", "^lib/contracts/", { path: ours, pathNot: "^lib/contracts/" }),
    forbid("queries-use-contracts", "^lib/queries/", { path: ours, pathNot: "^lib/(queries|contracts)/" }),
    forbid("ui-knows-no-product", "^components/ui/", { path: ours, pathNot: "^components/ui/" }),
    forbid("components-stay-in-the-browser", "^components/", {
      path: ours,
      pathNot: "^(components|lib/queries|lib/contracts)/",
    }),
    forbid("server-uses-contracts", "^lib/server/", { path: ours, pathNot: "^lib/(server|contracts)/" }),
    forbid("server-has-no-framework", "^lib/server/", { path: "^node_modules/(react|react-dom|next)/" }),
    forbid("adapters-run-anywhere", "^lib/server/(opencode/|masking/|assessment/|paths)", {
      path: "^lib/server/|^node_modules/(kysely|pg)/|^(node:)?sqlite$",
      pathNot: "^lib/server/(opencode/|masking/|assessment/|paths)",
    }),
    forbid("connector-has-no-database", "^lib/connector/", {
      path: "^lib/server/",
      pathNot: "^lib/server/(opencode/|masking/|paths|ids|vault)",
    }),
    forbid("versions-stay-in-adapters", "^(?!lib/server/opencode/|lib/testing/)", {
      path: "^lib/server/opencode/v\\d/|^node_modules/@opencode-ai/",
    }),
    forbid("no-test-code-in-the-product", "^(?!lib/testing/)", { path: "^lib/testing/" }),
    forbid("no-cycles", ours, { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } }),
    forbid("all-imports-resolve", ours, { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsConfig: { fileName: "tsconfig.json" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "default", "types"],
    },
  },
};
