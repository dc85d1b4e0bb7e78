import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

execFileSync(process.execPath, ["node_modules/next/dist/bin/next", "build"], {
  stdio: "inherit",
  env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
});

rmSync("dist", { recursive: true, force: true });
// `npm pack` drops links, and Next copies .env files, which must never ship. Its traces and maps serve only the build.
cpSync(".next/standalone", "dist", {
  recursive: true,
  dereference: true,
  filter: (path) => !/[\\/]\.env|\.nft\.json$|\.js\.map$/.test(path),
});
cpSync(".next/static", "dist/.next/static", { recursive: true });
cpSync("public", "dist/public", { recursive: true });

// Next records where it was built, though its server never goes there.
for (const file of ["dist/server.js", "dist/.next/required-server-files.json"])
  writeFileSync(file, readFileSync(file, "utf8").replaceAll(JSON.stringify(process.cwd()), '"."'));

const forNode = {
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node26",
  minifyWhitespace: true,
  // Its default entry loads its parts in a way that no bundler can follow.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  // Bundled CommonJS packages still call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
} as const;

const external = ["pg-native"];
await build({ ...forNode, entryPoints: ["lib/cli/main.ts"], outdir: "dist/cli", splitting: true, external });

// Each is one file, which machines download.
const forMachines = { ...forNode, minify: true };
await build({ ...forMachines, entryPoints: ["lib/connector/plugin.ts"], outfile: "dist/public/plugin.mjs" });
await build({
  ...forMachines,
  entryPoints: ["lib/cli/connector-main.ts"],
  outfile: "dist/public/connect.mjs",
  // Without import statements, on which an old Node would fail before it could be told what is needed.
  format: "iife",
});

const stray = readdirSync("dist", { recursive: true, withFileTypes: true }).find(
  (entry) => entry.isSymbolicLink() || /^\.env|\.(db|node|key)$/.test(entry.name),
);
if (stray) throw new Error(`The build must not hold ${join(stray.parentPath, stray.name)}.`);
