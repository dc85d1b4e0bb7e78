import { posix } from "node:path";
import { z } from "zod";
import { maxFileBytes } from "@/lib/contracts/definitions/paths";
import { getJson, type Transport } from "./transport";
import type { Files } from "./workspace";

export const inLocation = (directory: string | undefined, more: Record<string, string> = {}) =>
  new URLSearchParams({ ...(directory && { "location[directory]": directory }), ...more });

const listingSchema = z.object({
  location: z.object({ project: z.object({ directory: z.string() }).optional() }),
  data: z.array(z.object({ path: z.string(), type: z.string() })),
});

/** The routes for reading, which both versions share. Their listings leave links out. */
export function createFileReader(transport: Transport, directory: string) {
  const getListing = (path: string) =>
    getJson(
      transport,
      `/api/fs/list?${inLocation(directory, path ? { path } : {})}`,
      listingSchema,
      "a folder",
    );

  const list: Files["list"] = async (folder) =>
    (await getListing(folder)).data.map(({ path, type }) => ({
      name: posix.basename(path.replaceAll("\\", "/")),
      isFolder: type === "directory",
    }));

  async function read(path: string): Promise<Buffer> {
    const route = `/api/fs/read/${path.split("/").map(encodeURIComponent).join("/")}?${inLocation(directory)}`;
    return (await transport.send(route, { maxBytes: maxFileBytes })).body;
  }

  /** The first step of a path that its folder does not list, which is therefore missing or a link. */
  async function findUnlisted(path: string): Promise<string | undefined> {
    let reached = "";
    for (const name of path.split("/")) {
      const entries = await list(reached);
      reached = posix.join(reached, name);
      if (!entries.some((entry) => entry.name === name)) return reached;
    }
    return undefined;
  }

  /** `isThere` tells a link from nothing at all. */
  async function find(
    path: string,
    isThere: (unlisted: string) => Promise<boolean>,
  ): ReturnType<Files["find"]> {
    const unlisted = await findUnlisted(path);
    if (unlisted === undefined) return { exists: true, realPath: path };
    return { exists: false, realPath: (await isThere(unlisted)) ? undefined : path };
  }

  return { getListing, list, read, find };
}

export const succeeds = (attempt: Promise<unknown>) =>
  attempt.then(
    () => true,
    () => false,
  );
