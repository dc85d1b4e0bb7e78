import type { Environment } from "@/lib/local/environment";
import type { Agents } from "./agents";
import { launch } from "./processes";
import type { Scratch } from "./scratch";
import { adminToken } from "./wheelhouse-process";

/** `wheelhouse connect` for this opencode, enrolled by the admin token. */
export function launchConnector(
  scratch: Scratch,
  { connection }: Pick<Agents, "connection">,
  url: string,
  { args = ["--all"], env = {} as Environment, dataDir = scratch.directory("laptop") } = {},
) {
  const command = [
    process.execPath,
    "bin/wheelhouse.js",
    "connect",
    "--data-dir",
    dataDir,
    "--opencode",
    connection.url,
  ];
  const settings = {
    WHEELHOUSE_URL: url,
    WHEELHOUSE_TOKEN: adminToken,
    OPENCODE_SERVER_PASSWORD: connection.password,
  };
  return { ...launch(scratch, [...command, ...args], { HOME: dataDir, ...settings, ...env }), dataDir };
}
