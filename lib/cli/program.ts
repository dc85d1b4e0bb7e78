import { Command, InvalidArgumentError } from "commander";
import manifest from "@/package.json" with { type: "json" };
import { asConnect, runCommand, withPlaces } from "./command-parts";
import type { ServeOptions } from "./serve";
import type { ShareOptions } from "./share";
import type { StatsOptions } from "./stats";
import type { WebServer } from "./web-server";

function parsePort(text: string): number {
  const port = Number(text);
  if (!/^\d+$/.test(text) || port < 1 || port > 65_535)
    throw new InvalidArgumentError("Give a number from 1 to 65535.");
  return port;
}

function parseCount(text: string): number {
  if (!/^\d{1,5}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 0 to 99999.");
  return Number(text);
}

export async function runProgram(webServer: WebServer, beforeServing = () => {}): Promise<void> {
  // A copy from before Next adds to it, since opencode inherits from this.
  const env = { ...process.env };
  const program = withPlaces(new Command("wheelhouse"), env)
    .description(manifest.description)
    .version(manifest.version)
    .configureHelp({ showGlobalOptions: true })
    .option("--port <port>", "port to listen on", parsePort, 4700)
    .option("--host <host>", "address to listen on", "127.0.0.1")
    .option("--no-discover", "do not find or start a local opencode")
    .hook("preAction", (root, chosen) => (chosen === root ? beforeServing() : undefined))
    .action(async (options: ServeOptions) => (await import("./serve")).serve(options, env, webServer));

  program
    .command("demo")
    .description("try Wheelhouse on a real opencode with a scripted model, in a throwaway directory")
    .action(async () => (await import("./demo")).runDemo(program.opts<ServeOptions>(), env, webServer));

  program
    .command("stats")
    .description("print the team's usage from the Wheelhouse at WHEELHOUSE_URL, with WHEELHOUSE_TOKEN")
    .option("--days <n>", "only the last n days, today included (default: all time)", parseCount)
    .option("--tools [n]", "show only the top n tools", parseCount)
    .option("--models [n]", "show models, or the top n", parseCount)
    .option("--project <project>", 'only this project, by name or id; "" or . is the current one')
    .option("--json", "print JSON")
    .action(async (options: StatsOptions) => (await import("./stats")).printStats(options, env));

  program
    .command("share [session-id|file]")
    .description("share a session, by default the latest of this directory, and print its link")
    .option("--to <emails>", "only with these people, with commas between (default: the team)")
    .option("--preview", "publish nothing; the link leads to a preview in which you can mask more")
    .option("--update <link>", "update that share instead of making a new one")
    .action(async (source: string | undefined, options: ShareOptions) =>
      (await import("./share")).share(source, options, env),
    );

  program
    .command("reset-password <email>")
    .description("print a one-time link for choosing a new password")
    .action(async (email: string) =>
      (await import("./reset-password")).resetPassword(email, program.opts<ServeOptions>(), env),
    );

  asConnect(program.command("connect"), env);

  program
    .command("backup <file>")
    .description("write the whole database to a file, also while Wheelhouse runs")
    .action(async (file: string) =>
      (await import("./backup")).backUp(file, program.opts<ServeOptions>(), env),
    );

  program
    .command("restore <file>")
    .description("read a backup into a new database, SQLite or PostgreSQL")
    .option("--without-key", "although the key differs, which loses all that is encrypted")
    .action(async (file: string, _, command: Command) =>
      (await import("./backup")).restore(file, command.optsWithGlobals(), env),
    );

  program
    .command("doctor")
    .description("check this set-up, and say what to fix")
    .action(async () => (await import("./doctor")).runDoctor(program.opts<ServeOptions>(), env));

  await runCommand(program);
}
