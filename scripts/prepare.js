// Installs and builds whatever is missing or out of date. It runs before anything is installed, so it uses Node alone.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const sources = [
  "app",
  "components",
  "lib",
  "public",
  "proxy.ts",
  "next.config.ts",
  "scripts/build.ts",
  "package.json",
];

/** @param {string} path @returns {string[]} */
function filesIn(path) {
  if (!statSync(path).isDirectory()) return path.endsWith(".test.ts") ? [] : [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}

/**
 * Runs an npm command unless it last succeeded on these very inputs.
 * @param {{ note: string, command: string, inputs: string[], stampFile: string }} step
 */
function ensure({ note, command, inputs, stampFile }) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  const stamp = hash.digest("hex");
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return;

  console.log(note);
  const { status } = spawnSync(command, { shell: true, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(stampFile, stamp);
}

ensure({
  note: "Installing dependencies…",
  command: "npm ci --include=dev --no-audit --no-fund",
  inputs: ["package-lock.json"],
  stampFile: "node_modules/.installed",
});
ensure({
  note: "Building…",
  command: "npm run build",
  inputs: [...sources, "package-lock.json"],
  stampFile: "dist/.built",
});
