import { homedir } from "node:os";
import { join } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { isAppError } from "@/lib/contracts/errors";
import { acceptLevels } from "@/lib/contracts/machine-terms";
import { readServerUrl } from "@/lib/contracts/server-url";
import type { Environment } from "@/lib/local/environment";
import { shutDown, shutDownOnSignals } from "./shutdown";

// What `wheelhouse` and the connector that it serves have in common.

const defaultDataDir = (env: Environment) =>
  env.WHEELHOUSE_DATA_DIR || join(env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "wheelhouse");

function collectUrl(text: string, earlier: string[]): string[] {
  const read = readServerUrl(text);
  if ("fault" in read) throw new InvalidArgumentError(`It ${read.fault}.`);
  return [...earlier, read.url];
}

export const withPlaces = (command: Command, env: Environment) =>
  command
    .option("--data-dir <dir>", "where its data and its key are kept", defaultDataDir(env))
    .option("--opencode <url>", "use this opencode, with OPENCODE_SERVER_PASSWORD", collectUrl, []);

export const asConnect = (command: Command, env: Environment) =>
  command
    .description("connect this machine's opencode to the Wheelhouse at WHEELHOUSE_URL")
    .option("--all", "reveal all projects, later ones too")
    .option(
      "--project <dir>",
      "reveal only this directory (repeatable)",
      (dir, earlier: string[]) => [...earlier, dir],
      [],
    )
    .option("--choose", "ask again which projects to reveal")
    .addOption(
      new Option("--accept <level>", "what Wheelhouse may do here (at first: approvals)").choices(
        acceptLevels,
      ),
    )
    .option("--allow-http", "connect although the address is not encrypted")
    .option("--plugin", "install the plugin for plain opencode 1 terminals, and exit")
    .action(async () => (await import("./connect")).connect(command.optsWithGlobals(), env));

export async function runCommand(program: Command): Promise<void> {
  shutDownOnSignals();
  await program.parseAsync().catch((error) => {
    console.error(isAppError(error) ? error.message : error);
    return shutDown(1);
  });
}
