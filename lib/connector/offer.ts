import { AppError } from "@/lib/contracts/errors";
import { type AcceptLevel, acceptLevels, isAccepted, requireAccepted } from "@/lib/contracts/machine-terms";
import type { Adapter } from "@/lib/server/opencode/adapter";
import { readFate } from "@/lib/server/opencode/waiting";
import {
  type Caller,
  callOn,
  readingMethods,
  steeringMethods,
  type WorkspaceCalls,
  workspaceMethods,
} from "@/lib/server/opencode/wire";

const methodsBy: Record<AcceptLevel, readonly string[]> = {
  watch: [...readingMethods, "discard"],
  approvals: ["reply", "stop", "revokeSavedApproval"],
  everything: [...steeringMethods, ...workspaceMethods],
};

/** All that Wheelhouse can call on this machine. It is decided here, whatever Wheelhouse itself would allow. */
export function createOffer(adapter: Adapter, workspace: WorkspaceCalls, accepts: AcceptLevel): Caller {
  const guarded: Pick<Adapter, "reply" | "discard"> = {
    async reply(request, reply) {
      // opencode's own "always" would outlast this machine's say, and on 1.x its deny rules.
      if (!["once", "reject", "answer"].includes(reply.decision))
        throw new AppError("bad_request", "That is no answer.");
      // The answer may have been under way for a while, and 1.x runs a command even if its turn has been stopped.
      if ((await readFate(adapter, request)) !== "waiting")
        throw new AppError("not_found", "It is no longer pending.");
      await adapter.reply(request, reply);
    },
    // Clearing away is a rejection too, and nothing needs to be said where it is not accepted.
    discard: async (request, cause) =>
      void (isAccepted({ accepts }, "approvals") && (await adapter.discard(request, cause))),
  };
  const calls = { ...adapter, ...workspace, ...guarded };

  return async (method, args) => {
    const needed = acceptLevels.find((level) => methodsBy[level].includes(method));
    if (!needed) throw new AppError("bad_request", `There is no call “${method}”.`);
    requireAccepted({ name: "This machine", accepts }, needed);
    return callOn(calls, method, args);
  };
}
