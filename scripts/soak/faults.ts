import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Random } from "@/lib/demo/history/random";
import type { World } from "./world";

const networkFaults = ["down", "streams-held", "replies-lost", "replies-dropped"] as const;

/** Each is repeated on its own, so they also overlap. */
export const faults = {
  async "Network faults"({ servers }: World, random: Random): Promise<void> {
    const { proxy } = random.pick(servers);
    const fault = random.pick(networkFaults);
    proxy.set(fault);
    await sleep(random.between(200, 1500));
    // A stream that has dropped bytes must end, as it would on a real network.
    if (fault === "streams-held") proxy.set("down");
    proxy.set("none");
  },

  async "Restarts of opencode"({ servers }: World, random: Random): Promise<void> {
    const server = random.pick(servers);
    server.life = undefined;
    await server.agents.stop(random.pick(["SIGKILL", "SIGTERM"]));
    await server.agents.resume();
    server.life = {};
  },

  async "Kills of Wheelhouse"(world: World, random: Random): Promise<void> {
    // The worst moment is while an answer is on its way.
    const answerUnderWay = once(random.pick(world.servers).proxy.replies, "passed");
    await Promise.race([answerUnderWay, sleep(random.between(0, 2000))]);
    await world.killWheelhouse();
  },
};
