import { z } from "zod";

export function pageQuery(defaultLimit: number) {
  return z.object({
    limit: z.coerce.number().int().min(1).max(500).default(defaultLimit),
    cursor: z.string().max(500).optional(),
  });
}

export function pageOf<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

export type PageQuery = z.output<ReturnType<typeof pageQuery>>;
