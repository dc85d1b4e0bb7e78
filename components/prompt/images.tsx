import { X } from "lucide-react";
import { formatBytes } from "@/lib/contracts/format";
import { imageTypes, maxImageBytes, maxImages } from "@/lib/contracts/prompt-terms";
import type { PromptImage } from "@/lib/contracts/steering";

function readBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.readAsDataURL(file);
  });
}

async function readImage(file: File): Promise<PromptImage> {
  const mime = imageTypes.find((type) => type === file.type);
  if (!mime || file.size === 0) throw new Error(`${file.name} is not a PNG, JPEG, GIF or WebP image.`);
  if (file.size > maxImageBytes)
    throw new Error(`${file.name} is larger than ${formatBytes(maxImageBytes)}.`);
  return { name: file.name, mime, base64: await readBase64(file) };
}

export async function withImages(held: PromptImage[], files: File[]): Promise<PromptImage[]> {
  if (held.length + files.length > maxImages) throw new Error(`A prompt takes up to ${maxImages} images.`);
  return [...held, ...(await Promise.all(files.map(readImage)))];
}

export function Thumbnails({
  images,
  onChange,
}: {
  images: PromptImage[];
  onChange(images: PromptImage[]): void;
}) {
  return (
    <div className="flex flex-wrap gap-2 px-3 pt-3 empty:hidden">
      {images.map(({ name, mime, base64 }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: pasted images all have one name
        <span key={index} className="relative">
          {/* biome-ignore lint/performance/noImgElement: it is already in memory */}
          <img
            src={`data:${mime};base64,${base64}`}
            alt={name}
            className="size-14 rounded-md border object-cover"
          />
          <button
            type="button"
            aria-label={`Remove ${name}`}
            onClick={() => onChange(images.filter((_, other) => other !== index))}
            className="absolute -top-2 -right-2 grid size-6 place-items-center rounded-full border bg-surface text-muted hover:text-ink"
          >
            <X className="size-3" />
          </button>
        </span>
      ))}
    </div>
  );
}
