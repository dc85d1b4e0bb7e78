import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import pg from "pg";

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? 0;

export async function medianMs(work: () => Promise<unknown>, runs = 9): Promise<number> {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(1000 * (await seconds(work)));
  return percentile(times, 0.5);
}

/** The most that the process has held in memory. Where Linux's record of that is missing, what it holds now. */
export function peakMemoryMb(pid: number): number {
  const status = `/proc/${pid}/status`;
  const kilobytes = existsSync(status)
    ? /VmHWM:\s*(\d+)/.exec(readFileSync(status, "utf8"))?.[1]
    : execFileSync("ps", ["-o", "rss=", "-p", `${pid}`]).toString();
  return (Number(kilobytes) * 1024) / 1e6;
}

export function databaseMb(file: string): number {
  return (
    [file, `${file}-wal`].reduce((sum, path) => sum + (existsSync(path) ? statSync(path).size : 0), 0) / 1e6
  );
}

export async function postgresMb(connectionString: string): Promise<number> {
  const pool = new pg.Pool({ connectionString });
  const { rows } = await pool.query("select pg_database_size(current_database()) / 1e6 as size");
  await pool.end();
  return Number(rows[0].size);
}

export type Figures = Record<string, number>;

export const inMs = async (work: () => Promise<unknown>, runs?: number) =>
  `${(await medianMs(work, runs)).toFixed(0)} ms`;
