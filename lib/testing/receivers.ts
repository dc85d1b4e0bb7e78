import { createDecipheriv, createECDH, hkdfSync, randomBytes } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { buffer } from "node:stream/consumers";
import { startFakeServer } from "./faulty-network";
import type { Scratch } from "./scratch";

/** Takes deliveries on loopback, answering with `statuses` in turn and then with 200. */
export async function startReceiver(scratch: Scratch, statuses: number[] = []) {
  const deliveries: { headers: IncomingHttpHeaders; body: Buffer }[] = [];
  const url = await startFakeServer(scratch, async (request, response) => {
    deliveries.push({ headers: request.headers, body: await buffer(request) });
    response.writeHead(statuses.shift() ?? 200, { location: "/elsewhere" }).end();
  });
  return { url, deliveries };
}

/** A push service and its browser in one. It decrypts by RFC 8291, apart from the library that encrypts. */
export async function startPushReceiver(scratch: Scratch, statuses?: number[]) {
  const { url, deliveries } = await startReceiver(scratch, statuses);
  const [curve, auth] = [createECDH("prime256v1"), randomBytes(16)];
  const publicKey = curve.generateKeys();
  const derive = (key, salt, info, length) => Buffer.from(hkdfSync("sha256", key, salt, info, length));

  function decrypt(body: Buffer) {
    const [salt, senderKey, sealed] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
    const info = Buffer.concat([Buffer.from("WebPush: info\0"), publicKey, senderKey]);
    const secret = derive(curve.computeSecret(senderKey), auth, info, 32);
    const decipher = createDecipheriv(
      "aes-128-gcm",
      derive(secret, salt, "Content-Encoding: aes128gcm\0", 16),
      derive(secret, salt, "Content-Encoding: nonce\0", 12),
    ).setAuthTag(sealed.subarray(-16));
    const padded = Buffer.concat([decipher.update(sealed.subarray(0, -16)), decipher.final()]);
    return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)).toString());
  }

  return {
    deliveries,
    subscription: {
      endpoint: url,
      keys: { p256dh: publicKey.toString("base64url"), auth: auth.toString("base64url") },
    },
    shown: () => deliveries.map(({ body }) => decrypt(body)),
  };
}
