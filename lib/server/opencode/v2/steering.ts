import { z } from "zod";
import { dataUrlOf, type Steering, splitModel } from "../steering";
import { getJson, jsonOf, parseAnswer, type Reply, type Transport } from "../transport";
import { rulesSchema } from "./convert-records";
import { answer, sessionPath } from "./routes";

const newSession = answer(z.object({ id: z.string() }));
const stance = answer(z.object({ agent: z.string().optional(), permissions: rulesSchema }));

const idIn = (reply: Reply) => parseAnswer(newSession, jsonOf(reply), "a session").data.id;

export function createV2Steering(transport: Transport): Steering {
  const send = (method: string, path: string, body?: object) =>
    transport.send(path, { method, body: JSON.stringify(body) });

  async function post(path: string, body: object = {}): Promise<void> {
    await send("POST", path, body);
  }

  return {
    createSession: async (directory) => idIn(await send("POST", "/api/session", { location: { directory } })),

    async prompt(sessionId, { id, text, command, images, agent, model }) {
      // A prompt's own fields for these are ignored.
      if (agent) await post(sessionPath(sessionId, "agent"), { agent });
      if (model)
        await post(sessionPath(sessionId, "model"), {
          model: { ...splitModel(model.id), variant: model.variant },
        });
      const files = images.map((image) => ({ uri: dataUrlOf(image), name: image.name }));
      await (command === undefined
        ? post(sessionPath(sessionId, "prompt"), { id: `msg_${id}`, text, files })
        : post(sessionPath(sessionId, "command"), { name: command, text, files }));
    },

    stop: (sessionId) => post(sessionPath(sessionId, "interrupt")),
    fork: async (sessionId, before) => idIn(await send("POST", sessionPath(sessionId, "fork"), { before })),
    undo: (sessionId, messageID) => post(sessionPath(sessionId, "revert", "stage"), { messageID }),
    redo: async (sessionId) => void (await send("DELETE", sessionPath(sessionId, "revert"))),
    compact: (sessionId) => post(sessionPath(sessionId, "compact")),
    edit: async (sessionId, { title, archived }) =>
      void (await send("PATCH", sessionPath(sessionId), { title, archived })),
    remove: async (sessionId) => void (await send("DELETE", sessionPath(sessionId))),

    async readStance(sessionId) {
      const { data } = await getJson(transport, sessionPath(sessionId), stance, "a session");
      return { agent: data.agent, rules: data.permissions };
    },
  };
}
