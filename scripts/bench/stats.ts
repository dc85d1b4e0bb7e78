import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { databaseIn } from "@/lib/demo/offline-home";
import type { Sandbox } from "@/lib/demo/sandbox";
import { cacheDirectory } from "@/lib/local/binaries";
import { runClient, runCommand } from "@/lib/testing/run-command";
import type { Wheelhouse } from "@/lib/testing/wheelhouse-process";
import { type Figures, medianMs } from "./measure";

// The last one with a Linux binary.
const ccusageVersion = "20.0.24";

function ensureCcusage(): string {
  const home = join(cacheDirectory(), `ccusage-${ccusageVersion}`);
  const script = join(home, "node_modules", "ccusage", "src", "cli.js");
  mkdirSync(home, { recursive: true });
  if (!existsSync(script))
    execFileSync(
      "npm",
      ["install", "--prefix", ".", "--no-save", "--ignore-scripts", `ccusage@${ccusageVersion}`],
      { cwd: home },
    );
  return script;
}

export async function timeOtherStats({ dialect, home, options, driver }: Sandbox) {
  const env = { ...options.env, OPENCODE_DATA_DIR: dirname(databaseIn(home)) };
  const ccusage = [ensureCcusage(), "opencode", "daily", "--json", "--offline"];
  const own = () =>
    dialect === 1
      ? runCommand(options, "stats", "--models")
      : driver.call("GET", "/api/experimental/session/stats?tools=detail");
  return {
    "ccusage, by day": await medianMs(
      () => runCommand({ binary: process.execPath, cwd: options.cwd, env }, ...ccusage),
      3,
    ),
    "opencode stats, or opencode 2's stats route": await medianMs(own, 3),
  };
}

/** Wheelhouse keeps no answers, so every call here is computed afresh. */
export async function benchStats(
  wheelhouse: Wheelhouse,
  alternatives: Figures,
): Promise<Record<string, string>> {
  const { api, send } = wheelhouse;
  const fastest = Math.min(...Object.values(alternatives));
  const groupings = ["day", "tool", "model", "project"];
  const four = (query: string) => () => api(`/stats?by=day&also=${groupings.slice(1)}&${query}`);
  const largest = async (by: string) =>
    `${by}=${encodeURIComponent((await api(`/stats?by=${by}`)).rows[0].key)}`;
  const ours = {
    "API: all-time stats by day, tool, model and project": four("tz=UTC"),
    "The same in Asia/Kathmandu": four("tz=Asia/Kathmandu"),
    "The same, of one project and model": four(
      `tz=Asia/Kathmandu&${await largest("project")}&${await largest("model")}`,
    ),
    "The same, of one tool": four(`tz=Asia/Kathmandu&${await largest("tool")}`),
    "The four groupings, in four calls": () =>
      Promise.all(groupings.map((by) => api(`/stats?by=${by}&tz=Asia/Kathmandu`))),
    "API: costliest sessions, mean and median": () => api("/stats/sessions"),
    "Export by day and model, with sessions": async () =>
      (await send("/stats/export?by=day&split=model&sessions=true")).text(),
    "The stats page, all time": async () => (await send("/../stats?days=all")).text(),
    "wheelhouse stats --models": () => runClient(wheelhouse, ["stats", "--models"]),
  };

  const results = Object.entries(alternatives).map(([name, ms]) => [name, `${ms.toFixed(0)} ms`]);
  for (const [name, work] of Object.entries(ours)) {
    const ms = await medianMs(work);
    results.push([name, `${ms.toFixed(0)} ms, ${(fastest / ms).toPrecision(3)}x`]);
  }
  return Object.fromEntries(results);
}
