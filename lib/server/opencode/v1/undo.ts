import { hash } from "node:crypto";
import { AppError } from "@/lib/contracts/errors";
import type { Steering } from "../steering";
import { type createClient, inDirectory, strict } from "./client";

/**
 * A redo or a second undo first puts every file of the checkout back as it was at the first undo, whoever has changed it
 * since. So an undo notes a fingerprint of the uncommitted work in the session, and the next step needs it to be the same.
 */
export function createV1Undo(client: ReturnType<typeof createClient>): Pick<Steering, "undo" | "redo"> {
  /** Undefined if all is committed. */
  async function fingerprintWork(directory: string): Promise<string | undefined> {
    const { worktree } = (await client.path.get(inDirectory(directory), strict)).data;
    const { data } = await client.vcs.diff({ ...inDirectory(worktree), mode: "git", context: 0 }, strict);
    return data.length > 0 ? hash("sha256", JSON.stringify(data)) : undefined;
  }

  async function requireNothingToLose(sessionID: string): Promise<void> {
    const { revert, directory, metadata } = (await client.session.get({ sessionID }, strict)).data;
    const work = revert?.snapshot && (await fingerprintWork(directory));
    if (work && work !== metadata?.workAfterUndo)
      throw new AppError(
        "conflict",
        "Files may have changed since the last undo, and opencode 1 would overwrite them. Commit or stash them first.",
      );
  }

  return {
    async undo(sessionID, messageID) {
      await requireNothingToLose(sessionID);
      const { revert, directory, metadata } = (await client.session.revert({ sessionID, messageID }, strict))
        .data;
      if (revert?.snapshot)
        await client.session.update(
          { sessionID, metadata: { ...metadata, workAfterUndo: await fingerprintWork(directory) } },
          strict,
        );
    },

    async redo(sessionID) {
      await requireNothingToLose(sessionID);
      await client.session.unrevert({ sessionID }, strict);
    },
  };
}
