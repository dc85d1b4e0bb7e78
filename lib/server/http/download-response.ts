import { Readable } from "node:stream";

const types = {
  csv: "text/csv; charset=utf-8",
  json: "application/json",
  md: "text/markdown; charset=utf-8",
};

/** Streams a file as the client reads it, so its size does not matter. */
export function downloadResponse(
  name: string,
  format: keyof typeof types,
  chunks: AsyncIterable<string> | Iterable<string>,
): Response {
  const body = Readable.toWeb(Readable.from(chunks, { objectMode: false })) as ReadableStream;
  const disposition = `attachment; filename="${name}.${format}"`;
  return new Response(body, {
    headers: {
      "content-type": types[format],
      "content-disposition": disposition,
      "cache-control": "no-store",
    },
  });
}
