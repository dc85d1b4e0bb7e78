import type { Dialect } from "@/lib/contracts/dialect";
import type { Connection } from "@/lib/contracts/servers";
import { createTransport, jsonOf } from "@/lib/server/opencode/transport";

/** Uses an opencode server the way its own clients do, behind Wheelhouse's back. */
export function createDriver(dialect: Dialect, connection: Connection) {
  const transport = createTransport(connection, new AbortController().signal);
  const sessions = dialect === 1 ? "/session" : "/api/session";

  /** Answers with the JSON, taken out of the `data` that 2.x wraps it in. */
  async function call<Answer>(method: string, path: string, body?: object): Promise<Answer> {
    const json = jsonOf(await transport.send(path, { method, body: JSON.stringify(body) }));
    return ((json as { data?: unknown } | undefined)?.data ?? json) as Answer;
  }

  return {
    call,
    /** A route of one session, where the versions differ at most in its name and body. */
    session: <Answer>(method: string, id: string, rest = "", body?: object) =>
      call<Answer>(method, `${sessions}/${id}${rest}`, body),

    async createSession(directory: string, title?: string): Promise<string> {
      const path =
        dialect === 1 ? `/session?directory=${encodeURIComponent(encodeURIComponent(directory))}` : sessions;
      return (
        await call<{ id: string }>(
          "POST",
          path,
          dialect === 1 ? { title } : { title, location: { directory } },
        )
      ).id;
    },

    prompt: (id: string, text: string) =>
      dialect === 1
        ? call("POST", `/session/${id}/prompt_async`, { parts: [{ type: "text", text }] })
        : call("POST", `/api/session/${id}/prompt`, { text }),
  };
}
