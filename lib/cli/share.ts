import { readFile, stat } from "node:fs/promises";
import type { Answer } from "@/lib/contracts/endpoints";
import { AppError } from "@/lib/contracts/errors";
import { maxUploadBytes, uploadTooLarge } from "@/lib/contracts/review-terms";
import { spellOut } from "@/lib/contracts/risks";
import type { Session } from "@/lib/contracts/sessions";
import type { ShareDetail, ShareLink } from "@/lib/contracts/shares";
import { withQuery } from "@/lib/contracts/with-query";
import type { Environment } from "@/lib/local/environment";
import { findLocalSessions } from "@/lib/local/opencode-sessions";
import { type Client, createClient } from "./client";

export interface ShareOptions {
  to?: string;
  preview?: boolean;
  update?: string;
}

/** A session that Wheelhouse follows, or else the bytes of an export. */
type Source = Pick<Session, "id"> | Buffer<ArrayBuffer>;

const listSessions = async (client: Client, filter: Record<string, string>) =>
  (await client<Answer<"listSessions">>(withQuery("/sessions", filter))).items;

async function readExport(path: string): Promise<Source | undefined> {
  const file = await stat(path).catch(() => undefined);
  if (!file && /^[\w-]+$/.test(path)) return undefined;
  if (!file || file.isDirectory()) throw new AppError("not_found", `There is no file ${path}.`);
  if (file.size > maxUploadBytes) throw new AppError("too_large", uploadTooLarge);
  return readFile(path);
}

async function findSession(
  client: Client,
  env: Environment,
  named: string | undefined,
  needsFile: boolean,
): Promise<Source> {
  const local = await findLocalSessions(env);
  const id = named ?? (await local?.findLatest(process.cwd()));
  // A path such as /workspace is on many machines, so it names a session only where no opencode can.
  const followed =
    needsFile || (local && !id)
      ? []
      : await listSessions(client, id ? { opencodeId: id } : { directory: process.cwd() });
  // The same path or id on two servers may be two people's work.
  const sole = new Set(followed.map(({ serverId }) => serverId)).size === 1 ? followed[0] : undefined;
  const exported = id && (!sole || sole.stale) ? await local?.export(id) : undefined;
  const source = exported ?? sole ?? (named && !named.startsWith("ses_") ? { id: named } : undefined);
  if (source) return source;
  if (followed.length > 0)
    throw new AppError(
      "conflict",
      "Several servers have such a session; give the id from its address in Wheelhouse.",
    );
  const sought = id ? `the session ${id}` : `a session in ${process.cwd()}`;
  throw new AppError("not_found", `Neither Wheelhouse nor an opencode on PATH has ${sought}.`);
}

export async function share(
  named: string | undefined,
  { to, preview = false, update }: ShareOptions,
  env: Environment,
): Promise<void> {
  const client = createClient(env);
  if (to !== undefined && (preview || update || !to.trim()))
    throw new AppError(
      "bad_request",
      "--to takes addresses, and only for a new share. In a preview, the page asks who reads it.",
    );
  if (update?.trim() === "") throw new AppError("bad_request", "--update takes the link of a share.");
  const updated = update
    ? await client<ShareDetail>(`/shares/${/([\w-]*)\/?(\?.*)?$/.exec(update)?.[1]}`)
    : undefined;

  async function send(): Promise<ShareLink> {
    if (updated?.session && !named) return client(`/shares/${updated.id}/update`, { draft: preview });
    const source =
      (named && (await readExport(named))) || (await findSession(client, env, named, updated !== undefined));
    if (source instanceof Uint8Array)
      return client(withQuery("/shares/upload", { draft: `${preview}`, to, update: updated?.id }), source);
    if (updated) throw new AppError("invalid", "To update a share from its session, name no other.");
    return client("/shares", {
      sessionId: source.id,
      draft: preview,
      audience: to?.split(",").map((each) => each.trim()),
    });
  }

  const { id, url } = await send();
  const { title, audience } = await client<ShareDetail>(`/shares/${id}`);
  const readers = audience === "team" ? "the team" : audience.map(({ name }) => name).join(", ");
  // The link alone goes to standard output, for scripts.
  console.error(
    spellOut(
      preview ? `A preview of “${title}” that only you can see:` : `Shared “${title}” with ${readers}:`,
    ),
  );
  console.log(url);
}
