import { z } from "zod";
import { done, type Endpoint } from "./endpoint";
import { acceptLevels } from "./machine-terms";

const id = z.string().regex(/^[\w-]{8,64}$/);

const newMachineSchema = z.object({
  name: z.string().trim().min(1, "is empty").max(80),
  key: id.describe("The machine's own. With it, the same person gets the same server again"),
});
export type NewMachine = z.infer<typeof newMachineSchema>;

const credentialSchema = z.object({ serverId: z.string(), token: z.string() });

export const helloSchema = z.object({
  kind: z.enum(["connector", "terminal"]),
  process: id.describe("Differs with each start"),
  dialect: z.literal([1, 2]),
  version: z.string().regex(/^[\w.+-]{1,60}$/),
  source: z.string().max(100).describe("The same for processes that hold the same sessions"),
  accepts: z.enum(acceptLevels),
});
export type Hello = z.infer<typeof helloSchema>;

const onLine = z.object({ line: id });

const callSchema = z.object({ id: z.number(), method: z.string(), args: z.record(z.string(), z.unknown()) });
export type Call = z.infer<typeof callSchema>;

/** All but the first three are the connector's own, and change with `protocol`. */
export const machineEndpoints = {
  createMachineLine: {
    route: "POST /api/machines/line",
    summary: "The command that connects a machine of yours; it works once, within an hour",
    permission: "servers:connect",
    output: z.object({ command: z.string() }),
  },
  addMachine: {
    route: "POST /api/machines",
    summary: "Get a credential for a machine of yours",
    permission: "servers:connect",
    input: newMachineSchema,
    output: credentialSchema,
  },
  joinMachine: {
    route: "POST /api/machines/join",
    summary: "The same, with the one-time code from the command",
    permission: "public",
    input: newMachineSchema.extend({ code: z.string().max(1000) }),
    output: credentialSchema,
  },
  openLine: {
    route: "POST /api/connector/open",
    summary: "A connector begins to take calls",
    permission: "machine",
    input: z.object({ protocol: z.number(), hello: z.unknown() }),
    output: onLine,
  },
  pollLine: {
    route: "POST /api/connector/poll",
    summary: "A connector waits for calls",
    permission: "machine",
    input: onLine,
    output: z.object({ calls: z.array(callSchema), heldMs: z.number() }),
  },
  deliverOnLine: {
    route: "POST /api/connector/deliver",
    summary: "A connector sends results and events, as gzipped JSON",
    permission: "machine",
    input: onLine,
    takesFile: true,
    maxBodyBytes: 50 * 1024 * 1024,
    output: done,
  },
} as const satisfies Record<string, Endpoint>;
