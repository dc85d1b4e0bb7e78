import { type NextRequest, NextResponse } from "next/server";
import { errorStatus, isAppError } from "@/lib/contracts/errors";
import { checkHost } from "@/lib/server/http/guards";
import { getRuntime } from "@/lib/server/runtime";

// Pages only. API routes make the same checks in their wrapper.
export const config = { matcher: "/((?!api/|_next/static/|icon.svg).*)" };

function contentSecurityPolicy(): string {
  // React's development build needs eval for its stack traces.
  const development = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${btoa(crypto.randomUUID())}'${development}`,
    "style-src 'self' 'unsafe-inline'",
    // For an image that is pasted into a prompt.
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

export function proxy(request: NextRequest): Response {
  try {
    checkHost(getRuntime().settings, request.headers);
  } catch (error) {
    if (!isAppError(error)) throw error;
    return new Response(error.message, { status: errorStatus[error.code] });
  }
  const policy = contentSecurityPolicy();
  const headers = new Headers(request.headers);
  // Next takes the nonce for its scripts from the request's copy.
  headers.set("content-security-policy", policy);
  // Lets a page send someone to sign in and then back to where they were.
  headers.set("x-wheelhouse-path", request.nextUrl.pathname + request.nextUrl.search);
  return NextResponse.next({ request: { headers }, headers: { "content-security-policy": policy } });
}
