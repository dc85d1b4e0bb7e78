import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "@/lib/contracts/errors";
import type { RawAdapter } from "../adapter";
import { readMessage } from "../messages";
import { namedVariant } from "../shared-shapes";
import { dataUrlOf, type ModelChoice, type Steering, splitModel } from "../steering";
import { type createClient, inDirectory, strict } from "./client";
import type { V1Message } from "./convert-message";
import { convertRule } from "./convert-records";
import { createV1Undo } from "./undo";

const lookEveryMs = 100;

function toWireModel({ id }: ModelChoice) {
  const { providerID, id: modelID } = splitModel(id);
  return { providerID, modelID };
}

export function createV1Steering(
  client: ReturnType<typeof createClient>,
  listMessages: RawAdapter["listMessages"],
): Steering {
  const getRecord = async (sessionID: string) => (await client.session.get({ sessionID }, strict)).data;

  /** A fork's record names no agent and no model until it is prompted, but its messages do. */
  async function readSettings(sessionID: string) {
    const { agent, model, permission = [], time } = await getRecord(sessionID);
    const recent = agent && model ? [] : (await listMessages(sessionID, { limit: 10 })).messages;
    const infos = recent.map(({ body }) => (body as V1Message).info);
    const answer = recent.map(({ body }) => readMessage(1, body)).findLast((each) => each.model);
    const modelId = model ? `${model.providerID}/${model.id}` : answer?.model;
    return {
      agent: agent ?? infos.findLast((info) => info.agent !== "compaction")?.agent,
      model: modelId ? { id: modelId, variant: namedVariant(model?.variant) ?? answer?.variant } : undefined,
      rules: permission.map(convertRule),
      updatedAt: time.updated,
    };
  }

  /** Some routes answer only when the turn ends. A failure after its beginning comes as an event. */
  async function untilBegun(sessionID: string, updatedAt: number, turn: Promise<unknown>): Promise<void> {
    const ended = turn.then(() => true);
    const hasBegun = async () => (await getRecord(sessionID)).time.updated !== updatedAt;
    while (!(await Promise.race([ended, sleep(lookEveryMs).then(hasBegun)])));
  }

  async function stop(sessionID: string): Promise<void> {
    await client.session.abort({ sessionID }, strict);
  }

  return {
    stop,
    ...createV1Undo(client),
    readStance: readSettings,
    createSession: async (directory) => (await client.session.create(inDirectory(directory), strict)).data.id,

    async prompt(sessionID, { text, command, images, ...chosen }) {
      // Left unnamed, the agent would be the default one, and a session in plan mode would lose its limits.
      const current = await readSettings(sessionID);
      const agent = chosen.agent ?? current.agent;
      // Another agent may have a model of its own.
      const model = chosen.model ?? (agent === current.agent ? current.model : undefined);
      const common = { sessionID, agent, variant: model?.variant };
      const files = images.map((image) => ({
        type: "file" as const,
        mime: image.mime,
        filename: image.name,
        url: dataUrlOf(image),
      }));
      if (command !== undefined) {
        const body = { ...common, command, arguments: text, model: model?.id, parts: files };
        return untilBegun(sessionID, current.updatedAt, client.session.command(body, strict));
      }
      await client.session.promptAsync(
        { ...common, model: model && toWireModel(model), parts: [{ type: "text", text }, ...files] },
        strict,
      );
    },

    async fork(sessionID, messageID) {
      const { permission, directory, agent, model } = await getRecord(sessionID);
      const { id, title } = (await client.session.fork({ sessionID, messageID }, strict)).data;
      if ((await listMessages(id, { limit: 1 })).messages.length === 0) {
        // With no message to name its agent, it would run as the default one.
        await client.session.delete({ sessionID: id }, strict);
        return (
          await client.session.create({ ...inDirectory(directory), title, agent, model, permission }, strict)
        ).data.id;
      }
      // The server leaves them behind, which would lift the session's denials.
      if (permission?.length) await client.session.update({ sessionID: id, permission }, strict);
      return id;
    },

    async compact(sessionID) {
      const { model, updatedAt } = await readSettings(sessionID);
      if (!model) throw new AppError("invalid", "There is nothing to compact yet.");
      const turn = client.session.summarize({ sessionID, ...toWireModel(model) }, strict);
      await untilBegun(sessionID, updatedAt, turn);
    },

    async edit(sessionID, { title, archived }) {
      const time = archived === undefined ? undefined : { archived: archived ? Date.now() : 0 };
      await client.session.update({ sessionID, title, time }, strict);
    },

    async remove(sessionID) {
      // A deleted session's turn would live on.
      await stop(sessionID);
      await client.session.delete({ sessionID }, strict);
    },
  };
}
