import type { z } from "zod";
import type { Endpoint } from "@/lib/contracts/endpoint";
import { AppError, errorStatus, isAppError } from "@/lib/contracts/errors";
import { requireScope } from "../access/require-scope";
import { identify } from "../accounts/identify";
import { identifyMachine } from "../machines/credentials";
import { type Context, getRuntime, type MachineContext, type Runtime } from "../runtime";
import { checkHost, checkOrigin } from "./guards";
import { readInput } from "./read-input";

type ParamNames<Route> = Route extends `${string}{${infer Name}}${infer Rest}`
  ? Name | ParamNames<Rest>
  : never;

type Handler<E extends Endpoint> = (
  context: E["permission"] extends "public"
    ? Runtime
    : E["permission"] extends "machine"
      ? MachineContext
      : Context,
  call: {
    input: E["input"] extends z.ZodType ? z.output<E["input"]> : undefined;
    params: Record<ParamNames<E["route"]>, string>;
    request: Request;
  },
) => Promise<Response | (E["output"] extends z.ZodType ? z.output<E["output"]> : never)>;

export const done = { ok: true } as const;

export function json(body: unknown, init: { status?: number; cookies?: string[] } = {}): Response {
  const headers = new Headers({ "cache-control": "no-store" });
  for (const cookie of init.cookies ?? []) headers.append("set-cookie", cookie);
  return Response.json(body, { status: init.status, headers });
}

export function errorResponse({ code, message }: AppError): Response {
  return json({ error: { code, message } }, { status: errorStatus[code] });
}

async function authorise(
  runtime: Runtime,
  { permission }: Endpoint,
  request: Request,
): Promise<Runtime | Context | MachineContext> {
  checkHost(runtime.settings, request.headers);
  if (request.method !== "GET") checkOrigin(runtime.settings, request.headers);
  if (permission === "public") return runtime;
  const machine = permission === "machine" && (await identifyMachine(runtime, request.headers));
  if (machine) return { ...runtime, machine };
  const actor = await identify(runtime, request.headers);
  if (!actor) throw new AppError("unauthenticated", "Sign in, or send a valid bearer token.");
  if (permission === "machine")
    throw new AppError("forbidden", "This takes a connected machine's credential.");
  requireScope(actor, permission);
  return { ...runtime, actor };
}

/** Builds a route handler: it authenticates, checks the permission, validates the input and maps errors. */
export function route<E extends Endpoint>(endpoint: E, handler: Handler<E>) {
  async function handle(request: Request, { params }: { params: Promise<unknown> }): Promise<Response> {
    let runtime: Runtime | undefined;
    try {
      runtime = getRuntime();
      const context = await authorise(runtime, endpoint, request);
      const input = endpoint.input && (await readInput(endpoint.input, request, endpoint));
      const call = [context, { input, params: await params, request }] as Parameters<Handler<E>>;
      const answer = await runtime.traffic.track(handler(...call));
      return answer instanceof Response ? answer : json(answer);
    } catch (error) {
      if (isAppError(error)) return errorResponse(error);
      const storageFailure = runtime?.storage.explain(error);
      if (storageFailure) return errorResponse(storageFailure);
      runtime?.log.error({ err: error, route: endpoint.route }, "A request failed");
      return errorResponse(new AppError("internal", "Something went wrong; Wheelhouse's log has the cause."));
    }
  }
  // Lets a test prove that every route in `app/api` was built here.
  return Object.assign(handle, { endpoint });
}
