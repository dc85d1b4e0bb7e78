import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { AppError } from "@/lib/contracts/errors";
import { acceptLevels } from "@/lib/contracts/machine-terms";

const settingsSchema = z.object({
  url: z.url(),
  /** Tells Wheelhouse that this is the same machine, when it is connected anew. */
  key: z.string(),
  token: z.string(),
  accepts: z.enum(acceptLevels),
  /** The address of an opencode to use, in place of finding one. */
  opencode: z.url().optional(),
  /** Directories, each with all below it. Undefined until they have been chosen. */
  projects: z.union([z.literal("all"), z.array(z.string())]).optional(),
});
export type ConnectorSettings = z.infer<typeof settingsSchema>;

export const settingsFile = (dataDir: string) => join(dataDir, "connector.json");

export async function readSettings(dataDir: string): Promise<ConnectorSettings | undefined> {
  const file = settingsFile(dataDir);
  try {
    return settingsSchema.parse(JSON.parse(new TextDecoder().decode(await readFile(file))));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw new AppError(
      "invalid",
      `${file} cannot be read; mend it, or delete it and paste a new line from Settings.`,
    );
  }
}

export async function saveSettings(dataDir: string, settings: ConnectorSettings): Promise<void> {
  const file = settingsFile(dataDir);
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  await writeFile(`${file}.new`, `${JSON.stringify(settings, null, 2)}\n`, { mode: 0o600 });
  await rename(`${file}.new`, file);
}
