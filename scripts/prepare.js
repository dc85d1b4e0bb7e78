// Installs and builds whatever is missing or out of date. It runs before anything is installed, so it uses Node alone.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const sources = [
  "app",
  "bin",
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

/** @typedef {{ note: string, command: string, inputs: string[], stampFile: string }} Step */

/** @param {Step} step */
function stampOf({ inputs }) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

/**
 * Runs an npm command unless it last succeeded on these very inputs.
 * @param {Step} step
 */
function ensure(step) {
  const stamp = stampOf(step);
  if (existsSync(step.stampFile) && readFileSync(step.stampFile, "utf8") === stamp) return;

  console.log(step.note);
  const { status } = spawnSync(step.command, { shell: true, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(step.stampFile, stamp);
}

const install = {
  note: "Installing dependencies…",
  // With scripts, it would run this file again. `npm install --global` hands its flag down.
  command: "npm ci --ignore-scripts --include=dev --global=false --no-audit --no-fund",
  inputs: ["package-lock.json"],
  stampFile: "node_modules/.installed",
};
const build = {
  note: "Building…",
  command: "npm run build",
  inputs: [...sources, "package-lock.json"],
  stampFile: "dist/.built",
};

// npm runs `prepare` to pack or link this folder, and then says where the package came from. It also runs it after
// installing the folder's own dependencies, when nobody has asked for a build.
const followsInstall = process.env.npm_lifecycle_event === "prepare" && !process.env.npm_package_resolved;

if (!followsInstall) [install, build].forEach(ensure);
else if (existsSync("node_modules/next")) writeFileSync(install.stampFile, stampOf(install));
