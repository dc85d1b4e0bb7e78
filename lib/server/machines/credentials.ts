import { AppError } from "@/lib/contracts/errors";
import { isUnencrypted } from "@/lib/contracts/loopback";
import type { NewMachine } from "@/lib/contracts/machine-endpoints";
import { hasScope } from "@/lib/contracts/roles";
import { requireScope } from "../access/require-scope";
import { bearerToken, findAbsentActor } from "../accounts/identify";
import { findUser } from "../accounts/users";
import { recordAudit } from "../audit/record-audit";
import { write } from "../db/helpers";
import type { ServerRow } from "../db/schema";
import { hashSecret, newToken } from "../ids";
import type { Context, Runtime } from "../runtime";
import { saveServer } from "../servers/save-server";

const codeLifetimeMs = 60 * 60_000;

/** The code works once, so what stays in a shell's history is worth nothing. */
export async function createMachineLine({
  db,
  actor,
  settings: { url },
}: Context): Promise<{ command: string }> {
  requireScope(actor, "servers:connect");
  const code = newToken();
  await db.deleteFrom("machineCodes").where("expiresAt", "<", Date.now()).execute();
  await db
    .insertInto("machineCodes")
    .values({ codeHash: hashSecret(code), userId: actor.id, expiresAt: Date.now() + codeLifetimeMs })
    .execute();
  const file = "~/wheelhouse-connect.mjs";
  const run = `WHEELHOUSE_URL='${url}' WHEELHOUSE_TOKEN=${code} node ${file}${isUnencrypted(url) ? " --allow-http" : ""}`;
  return { command: `curl -fsS '${url}/connect.mjs' -o ${file} && ${run}` };
}

/** Makes the machine its owner's personal server or, if it has been here before, brings that one back. */
export async function addMachine(context: Context, { name, key }: NewMachine) {
  const { actor, vault } = context;
  requireScope(actor, "servers:connect");
  const token = newToken();
  const serverId = await write(context, async (trx) => {
    const ownerId = (await findUser(trx, { id: actor.id }))?.id ?? null;
    const namesakes = await trx.selectFrom("servers").selectAll().where("machineKey", "=", key).execute();
    const earlier = namesakes.find((server) => server.ownerId === ownerId);
    const placement = { kind: "personal", ownerId, localKey: null } as const;
    const server = { name: earlier?.name ?? name, url: "", username: "", password: "", ...placement };
    const id = await saveServer(trx, vault, server, earlier);
    await trx
      .updateTable("servers")
      // Until it says what it accepts.
      .set({ accepts: earlier?.accepts ?? "watch", machineKey: key, machineHash: hashSecret(token) })
      .where("id", "=", id)
      .execute();
    await recordAudit(trx, actor, { action: "server.connect", serverId: id, detail: { name: server.name } });
    return id;
  });
  await context.fleet.reload();
  context.bus.publish({ type: "servers", serverId });
  return { serverId, token };
}

export async function joinMachine(runtime: Runtime, { code, ...machine }: NewMachine & { code: string }) {
  const used = await runtime.db
    .deleteFrom("machineCodes")
    .where("codeHash", "=", hashSecret(code))
    .where("expiresAt", ">", Date.now())
    .returning("userId")
    .executeTakeFirst();
  const actor = used && (await findAbsentActor(runtime.db, used.userId));
  if (!actor)
    throw new AppError(
      "unauthenticated",
      "This line has been used, or is over an hour old; get a new one under Settings.",
    );
  return addMachine({ ...runtime, actor: { ...actor, credential: "browser" } }, machine);
}

/** Asked with every request, so a removal, or its owner's losing the right, holds at once. */
export async function identifyMachine({ db }: Runtime, headers: Headers): Promise<ServerRow | undefined> {
  const machine = await db
    .selectFrom("servers")
    .selectAll()
    .where("machineHash", "=", hashSecret(bearerToken(headers) ?? ""))
    .where("removedAt", "is", null)
    .executeTakeFirst();
  if (!machine?.ownerId) return machine;
  const owner = await findAbsentActor(db, machine.ownerId);
  return owner && hasScope(owner, "servers:connect") ? machine : undefined;
}
