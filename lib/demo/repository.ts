import { execFile } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { asProcessEnv } from "@/lib/local/environment";

export async function git(directory: string, ...command: string[]): Promise<void> {
  // No global config, so the user's hooks and signing keys stay out of it.
  const env = asProcessEnv({ PATH: process.env.PATH, HOME: directory });
  await promisify(execFile)("git", command, { cwd: directory, env });
}

export async function writeFiles(directory: string, files: Record<string, string>): Promise<void> {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(directory, path)), { recursive: true });
    await writeFile(join(directory, path), text);
  }
}

/** A git repository with one commit. Its name goes into that commit, from which opencode takes the project's id. */
export async function createRepository(directory: string, name: string): Promise<string> {
  await writeFiles(directory, { "README.md": `# ${name}\n` });
  await git(directory, "init", "--quiet", "--initial-branch=main");
  await git(directory, "config", "user.name", "Wheelhouse demo");
  await git(directory, "config", "user.email", "demo@example.com");
  await git(directory, "add", ".");
  await git(directory, "commit", "--quiet", "--message", `Start ${name}`);
  return directory;
}
