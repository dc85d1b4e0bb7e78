import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { AppError } from "@/lib/contracts/errors";

export interface Vault {
  seal(content: string | Buffer): string;
  open(sealed: string): string;
  openBytes(sealed: string): Buffer;
  /** Tells keys apart without giving one away. */
  keyCheck: string;
}

export function deriveKey(secret: string, purpose: string): Buffer {
  return Buffer.from(hkdfSync("sha256", secret, "wheelhouse", purpose, 32));
}

/** AES-256-GCM under a key that is kept outside the database. */
export function createVault(secret: string): Vault {
  const key = deriveKey(secret, "vault");

  function openBytes(sealed: string): Buffer {
    const bytes = Buffer.from(sealed, "base64url");
    try {
      const decipher = createDecipheriv("aes-256-gcm", key, bytes.subarray(0, 12));
      decipher.setAuthTag(bytes.subarray(12, 28));
      return Buffer.concat([decipher.update(bytes.subarray(28)), decipher.final()]);
    } catch {
      throw new AppError(
        "wrong_password",
        "The stored password was encrypted with another key; enter it again.",
      );
    }
  }

  return {
    seal(content) {
      const nonce = randomBytes(12);
      const cipher = createCipheriv("aes-256-gcm", key, nonce);
      const encrypted = Buffer.concat([cipher.update(content), cipher.final()]);
      return Buffer.concat([nonce, cipher.getAuthTag(), encrypted]).toString("base64url");
    },
    openBytes,
    open: (sealed) => openBytes(sealed).toString(),
    keyCheck: deriveKey(secret, "check").toString("base64url"),
  };
}
