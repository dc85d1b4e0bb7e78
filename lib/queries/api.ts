import { AppError } from "@/lib/contracts/errors";

const offline = () => new AppError("unreachable", "Cannot reach Wheelhouse; check your connection.");

export async function api<Answer>(path: string, method = "GET", body?: object): Promise<Answer> {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`/api${path}`, {
    method,
    headers,
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => undefined);
  // Anything but JSON is a proxy's error page.
  const answer = await response?.json().catch(() => undefined);
  if (!response || answer === undefined) throw offline();
  if (response.ok) return answer;
  throw answer.error?.code ? new AppError(answer.error.code, answer.error.message) : offline();
}
