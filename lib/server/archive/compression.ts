import { zstdCompressSync, zstdDecompressSync } from "node:zlib";

export const compress = (text: string): Uint8Array => zstdCompressSync(text);
export const decompress = (bytes: Uint8Array): Buffer => zstdDecompressSync(bytes);
