import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

execFileSync(process.execPath, ["node_modules/next/dist/bin/next", "build"], {
  stdio: "inherit",
  env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
});

rmSync("dist", { recursive: true, force: true });
// `npm pack` drops links, and Next copies .env files, which must never ship.
cpSync(".next/standalone", "dist", {
  recursive: true,
  dereference: true,
  filter: (path) => !/[\\/]\.env/.test(path),
});
cpSync(".next/static", "dist/.next/static", { recursive: true });
cpSync("public", "dist/public", { recursive: true });

await build({
  entryPoints: ["lib/cli/main.ts"],
  outdir: "dist/cli",
  bundle: true,
  splitting: true,
  platform: "node",
  format: "esm",
  target: "node20",
  minifyWhitespace: true,
  // The driver is compiled for the user's platform at install.
  external: ["better-sqlite3", "pg-native"],
  // Its default entry loads its parts in a way that no bundler can follow.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  // Bundled CommonJS packages still call `require` for Node's own modules.
  banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
});

const stray = readdirSync("dist", { recursive: true, withFileTypes: true }).find(
  (entry) => entry.isSymbolicLink() || /^\.env|\.(db|node|key)$/.test(entry.name),
);
if (stray) throw new Error(`The build must not hold ${join(stray.parentPath, stray.name)}.`);
