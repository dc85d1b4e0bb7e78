import { z } from "zod";

export const answer = <Data extends z.ZodType>(data: Data) => z.object({ data });

export const sessionPath = (id: string, ...rest: string[]) =>
  `/api/session/${[id, ...rest].map(encodeURIComponent).join("/")}`;
