import { isInlineImage } from "@/lib/contracts/attachments";

/** Anything but a plain image is a download: as a page, HTML or SVG from a session would run on our origin. */
export function attachmentResponse(file: {
  name: string;
  mime: string;
  bytes: Buffer<ArrayBuffer>;
}): Response {
  const inline = isInlineImage(file.mime);
  const name = encodeURIComponent(file.name.toWellFormed()).replace(/['()*]/g, "_");
  return new Response(file.bytes, {
    headers: {
      "content-type": inline ? file.mime : "application/octet-stream",
      "content-disposition": `${inline ? "inline" : "attachment"}; filename*=UTF-8''${name}`,
      "content-security-policy": "sandbox",
      "cache-control": "private, no-store",
    },
  });
}
