import { z } from "zod";
import type { Scope } from "./roles";

export interface Endpoint {
  /** The method and the path, with `{name}` for a parameter. */
  route: `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /api/${string}`;
  summary: string;
  /** `machine` admits a connected machine's credential, which no other route does. */
  permission: Scope | "public" | "machine";
  /** The query of a GET, or else the JSON body. */
  input?: z.ZodType;
  /** The body is a file, and the input is in the query. */
  takesFile?: boolean;
  /** For a body that may be larger than usual. */
  maxBodyBytes?: number;
  /** Left out where the answer is not JSON. */
  output?: z.ZodType;
}

export const done = z.object({ ok: z.literal(true) });
