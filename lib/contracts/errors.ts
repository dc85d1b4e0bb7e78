/** Every error a caller can get, with its HTTP status. */
export const errorStatus = {
  bad_request: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  invalid: 422,
  wrong_password: 422,
  not_opencode: 422,
  rate_limited: 429,
  internal: 500,
  unreachable: 502,
  refused: 502,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof errorStatus;

/** An expected failure whose message is one sentence, fit to show to a person. */
export class AppError extends Error {
  override readonly name = "AppError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** By name, because the worker and the routes are bundled apart and each has its own copy of the class. */
export function isAppError(error: unknown, ...codes: ErrorCode[]): error is AppError {
  if (!(error instanceof Error) || error.name !== "AppError") return false;
  return codes.length === 0 || codes.includes((error as AppError).code);
}

/** What is left of an error once it has crossed to another process. `status` is that of opencode's refusal. */
export interface SentError {
  code: ErrorCode;
  message: string;
  status?: number;
}

export function packError(error: unknown): SentError {
  if (!isAppError(error))
    return { code: "internal", message: "Something went wrong; the log there has the cause." };
  return { code: error.code, message: error.message, status: (error as { status?: number }).status };
}

export const unpackError = ({ code, message, status }: SentError) =>
  Object.assign(new AppError(code, message), { status });

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
