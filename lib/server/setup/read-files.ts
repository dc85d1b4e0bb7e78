import { isAppError } from "@/lib/contracts/errors";
import { readWithinLimit } from "../definitions/examine-file";
import type { Place } from "../definitions/places";
import { createWalker } from "../definitions/scan-place";

/** For files that are read but never edited. A link that leaves the checkout, or leads to a dotfile such as `.env`, is not followed. */
export async function readInside({ files }: Place, path: string): Promise<string | undefined> {
  if (path.split("/").includes("..")) return undefined;
  const { exists, realPath } = await files.find(path);
  const isSafe = realPath === path || (realPath?.endsWith(".md") && !realPath.startsWith("../"));
  const bytes = exists && isSafe && (await readWithinLimit(files, path).catch(unlessFolder));
  return bytes ? new TextDecoder().decode(bytes) : undefined;
}

const unlessFolder = (error: unknown) =>
  isAppError(error, "refused", "not_found") ? undefined : Promise.reject(error);

export const listBelow = async ({ files }: Place, folder: string) =>
  (await createWalker(files).walk(folder)).map(({ path }) => path);

/** Four letters make about one token, and a Chinese or Japanese character about one by itself. */
export function estimateTokens(text: string): number {
  const narrow = text.replace(/[\u2e80-\ud7ff]/g, "").length;
  return Math.ceil(narrow / 4) + text.length - narrow;
}
