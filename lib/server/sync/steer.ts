import type { Steering } from "../opencode/steering";
import { handleEvent } from "./handle-event";
import type { Link } from "./link";

export interface LinkedSteering extends Steering {
  /** Resolves once the archive has what the server has of this session now. */
  catchUp(sessionId: string): Promise<void>;
}

/**
 * Each step waits until the archive shows its effect. None runs in the lane for requests: a first prompt
 * in a directory takes seconds.
 */
export function linkSteering(
  link: Link,
  catchUp: LinkedSteering["catchUp"],
  inLane: (step: () => Promise<void>) => Promise<void>,
): LinkedSteering {
  const { adapter } = link;

  const onSession =
    <Rest extends unknown[]>(step: (sessionId: string, ...rest: Rest) => Promise<void>) =>
    async (sessionId: string, ...rest: Rest) => {
      await step(sessionId, ...rest);
      await catchUp(sessionId);
    };

  async function withNew(sessionId: string): Promise<string> {
    await catchUp(sessionId);
    return sessionId;
  }

  return {
    catchUp,
    readStance: adapter.readStance,
    createSession: (directory) => adapter.createSession(directory).then(withNew),
    fork: (sessionId, before) => adapter.fork(sessionId, before).then(withNew),
    prompt: onSession(adapter.prompt),
    stop: adapter.stop,
    undo: onSession(adapter.undo),
    redo: onSession(adapter.redo),
    compact: onSession(adapter.compact),
    edit: onSession(adapter.edit),
    async remove(sessionId) {
      // The last chance to learn what it cost.
      await catchUp(sessionId);
      await adapter.remove(sessionId);
      await inLane(() => handleEvent(link, { type: "session-deleted", sessionId }));
    },
  };
}
