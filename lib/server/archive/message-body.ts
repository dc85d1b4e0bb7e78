import { deflateRawSync, inflateRawSync } from "node:zlib";

// Higher levels take twice the time to save a tenth of the space.
export const packBody = (json: string): Uint8Array => deflateRawSync(json, { level: 3 });

export const unpackBody = (body: Uint8Array): unknown => JSON.parse(inflateRawSync(body).toString());
