import { isAbsolute } from "node:path";
import { AppError } from "@/lib/contracts/errors";
import { maskerFor } from "@/lib/server/masking/config-secrets";
import type { Masker } from "@/lib/server/masking/masker";
import { callOn, type WorkspaceCalls } from "@/lib/server/opencode/wire";
import type { Workspace } from "@/lib/server/opencode/workspace";
import { hidden, type IsRevealed } from "./within-projects";

const standInPattern = /wheelhouse_[\w-]{43}/g;

/**
 * Files are edited from their exact bytes, so a secret in one cannot simply be masked. It is swapped for a stand-in
 * instead, which Wheelhouse takes for one of its own tokens and keeps as it would the secret, and swapped back on a save.
 */
function createStandIns(masker: Masker) {
  const secrets = new Map<string, string>();

  function hide(text: string, encoding: BufferEncoding = "utf8", path = ""): string {
    const pieces = maskerFor(masker, path)
      .split(text)
      .map((piece, index) => {
        if (index % 2 === 0) return piece;
        const secret = Buffer.from(piece, encoding).toString();
        const standIn = `wheelhouse_${masker.fingerprint(secret)}`;
        secrets.set(standIn, secret);
        return standIn;
      });
    return pieces.join("");
  }

  function secretOf(standIn: string): string {
    const secret = secrets.get(standIn);
    if (secret !== undefined) return secret;
    throw new AppError(
      "invalid",
      "This text refers to a secret that the machine no longer has; type it anew.",
    );
  }

  return {
    // As Latin-1, every other byte comes through unchanged.
    hideInBytes: (bytes: Buffer, path: string) =>
      Buffer.from(hide(bytes.toString("latin1"), "latin1", path), "latin1"),
    hideInValue: <Value>(value: Value): Value =>
      JSON.parse(JSON.stringify(value, (_, each) => (typeof each === "string" ? hide(each) : each))),
    restore: (text: string) => text.replace(standInPattern, secretOf),
  };
}

/** The files of revealed projects, and opencode's global directory. */
export function offerWorkspace(workspace: Workspace, isRevealed: IsRevealed, masker: Masker): WorkspaceCalls {
  const standIns = createStandIns(masker);

  function shown<Directory extends string | undefined>(directory: Directory): Directory {
    if (directory === undefined || isRevealed(directory)) return directory;
    throw hidden();
  }

  return {
    findGlobalDirectory: workspace.findGlobalDirectory,
    readConfigSchema: workspace.readConfigSchema,
    readSetup: async (directory) => workspace.readSetup(shown(directory)),
    findFiles: async (directory, query) => masker.json(await workspace.findFiles(shown(directory), query)),
    listAtWork: async (directory) => workspace.reloading?.listAtWork(shown(directory)) ?? [],
    reload: async (directory) => workspace.reloading?.reload(shown(directory)),

    async readCatalogue(directory) {
      const { definitions, ...rest } = await workspace.readCatalogue(shown(directory));
      // An option can give itself away by its name alone.
      const masked = definitions.map((each) => ({ ...each, options: masker.json(each.options) }));
      return { ...rest, definitions: standIns.hideInValue(masked) };
    },

    async onFiles(directory, method, ...args) {
      if (!isRevealed(directory) && directory !== (await workspace.findGlobalDirectory())) throw hidden();
      const paths = args.slice(0, method === "move" ? 2 : 1).filter((path) => typeof path === "string");
      if (paths.some((path) => isAbsolute(path) || path.split(/[\\/]/).includes(".."))) throw hidden();
      const [path = ""] = paths;
      const files = workspace.filesIn(directory);
      if (method === "read") return standIns.hideInBytes(await files.read(path), path).toString("base64");
      return callOn(
        files,
        method,
        args.map((arg) => (typeof arg === "string" ? standIns.restore(arg) : arg)),
      );
    },
  };
}
