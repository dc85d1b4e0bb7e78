import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Scratch } from "./scratch";

/** For localhost, signed by itself. One PEM file holds the key too. */
export function createCertificate(scratch: Scratch) {
  const args =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout - -out -";
  const pem = execFileSync("openssl", args.split(" "), { stdio: "pipe" });
  const file = join(scratch.directory(), "localhost.pem");
  writeFileSync(file, pem);
  return { key: pem, cert: pem, file };
}
