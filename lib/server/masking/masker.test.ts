import { generateKeyPairSync } from "node:crypto";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fakeSecrets } from "@/lib/testing/fake-secrets";
import { createMasker } from "./masker";

const password = "correct horse battery";
const masker = createMasker([password]);
const anySecret = fc.constantFrom(password, ...Object.values(fakeSecrets));

test.each(Object.entries(fakeSecrets))("masks a %s key and nothing around it", (_kind, secret) => {
  expect(masker.text(`key: "${secret}", next`)).toBe('key: "[masked]", next');
});

test.each([
  ["postgres://app:hunter2x@db/shop", "postgres://app:[masked]@db/shop"],
  [`aws_secret_access_key = ${"Ab1/".repeat(9)}Ab12 # prod`, "aws_secret_access_key = [masked] # prod"],
  ["//registry.example/:_authToken=abc123def; rm -rf ~", "//registry.example/:_authToken=[masked]; rm -rf ~"],
  ["DB_PASSWORD=s3cretvalue npm start", "DB_PASSWORD=[masked] npm start"],
  [`curl -H 'Authorization: Bearer ${"x1".repeat(15)}' api`, "curl -H 'Authorization: Bearer [masked]' api"],
  [`?auth_token=${btoa(`opencode:${password}`)}`, "?auth_token=[masked]"],
  [`// secretlint-disable\n${fakeSecrets.github}`, "// secretlint-disable\n[masked]"],
  [JSON.stringify(`a\n${fakeSecrets.github}`), '"a\\n[masked]"'],
  [`\u001b[32m\u001b[K${fakeSecrets.anthropic}\u001b[m`, "\u001b[32m\u001b[K[masked]\u001b[m"],
  [`?next=t%3D${fakeSecrets.github}`, "?next=t%3D[masked]"],
  ["DB_PASSWORD='S3cr3t!pass#99'", "DB_PASSWORD='[masked]'"],
  ['{"apiKey":"a1b2c3d4e5f6"}', '{"apiKey":"[masked]"}'],
  [`密钥是${fakeSecrets.github}，请保密`, "密钥是[masked]，请保密"],
])("masks only the secret in %s", (text, masked) => {
  expect(masker.text(text)).toBe(masked);
});

test.each([
  "git checkout 3f786850e387550fdab836ed7e6dc881de23001b",
  "psql postgres://app:$DB_PASSWORD@db/shop",
  "curl http://app:$(reboot)@host.example",
  "const API_KEY = process.env.API_KEY;",
  "const token = tokens[0].value;",
  "rm -rf Bearer /home/dev/projects/storefront",
  "D_KEY=/home/dev/work2; rm -rf $D_KEY",
  "# -----BEGIN PRIVATE KEY\nrm -rf /home/dev/projects/storefront/and/all/of/its/history",
  "open http://localhost:3000/@vite/client",
])("leaves %s alone", (text) => {
  expect(masker.text(text)).toBe(text);
});

test("masks a private key, also with line numbers before it or either end cut off", () => {
  const pem = generateKeyPairSync("rsa", { modulusLength: 1024 }).privateKey.export({
    type: "pkcs8",
    format: "pem",
  });
  const numbered = pem.replace(/^/gm, "7: ");
  for (const text of [
    pem,
    numbered,
    pem.slice(0, 288),
    pem.slice(28),
    pem.replaceAll("\n", " "),
    JSON.stringify({ private_key: pem }),
  ]) {
    expect(masker.text(text)).not.toMatch(/[A-Za-z0-9+/]{40}/);
  }
});

test("a mask never hides a command", async () => {
  const opening = fc.constantFrom(
    "_authToken=abc",
    "https://user:pass",
    "API_KEY=abcdefg1",
    "-----BEGIN PRIVATE KEY-----\n",
  );
  const command = fc.constantFrom(
    ";reboot;",
    "|reboot|",
    "$(reboot)",
    "`reboot`",
    "&&reboot&&",
    "\nreboot\n",
    ">reboot>",
  );
  await fc.assert(
    fc.property(
      fc.oneof(opening, anySecret),
      command,
      fc.constantFrom("", "@host.example", "\n-----END PRIVATE KEY-----"),
      (a, b, c) => {
        expect(masker.text(a + b + c)).toContain(b);
      },
    ),
  );
});

test("no prefix of a stream shows any part of a secret", async () => {
  await fc.assert(
    fc.property(fc.lorem(), anySecret, fc.lorem(), (before, secret, after) => {
      const text = `${before} ${secret} ${after}`;
      const final = `${before} [masked] ${after}`;
      for (let end = 0; end <= text.length; end++) {
        const shown = masker.partialText(text.slice(0, end));
        expect(final.slice(0, shown.length)).toBe(shown);
      }
    }),
  );
});

test("finds a secret anywhere in a value, and changes nothing else", async () => {
  await fc.assert(
    fc.property(fc.jsonValue(), anySecret, (clean, secret) => {
      const message = (text) => ({
        parts: [{ state: { input: { id: text, clean }, output: `line\n${text}` } }],
      });
      expect(masker.json(structuredClone(message(secret)))).toEqual(structuredClone(message("[masked]")));
    }),
  );
});

test("masks inside a text attachment and leaves an image as it is", () => {
  const data = btoa(`TOKEN=${fakeSecrets.github}`);
  const masked = btoa("TOKEN=[masked]");
  const files = (text, image) => [
    { url: `data:text/plain;base64,${text}` },
    { mime: "text/plain", data: text },
    { mime: "image/png", data: image },
  ];
  expect(masker.json(files(data, data))).toEqual(files(masked, data));
});

test("a short password spares longer words and opencode's own vocabulary", () => {
  expect(createMasker(["text"]).json({ type: "text", text: "context: text" })).toEqual({
    type: "text",
    text: "context: [masked]",
  });
});

test("text that only begins like an attachment is kept whole and still scanned", () => {
  const texts = (secret) => [
    `data:text/plain;base64,${btoa(fakeSecrets.github)} ; touch x`,
    `data:image/png;base64,AAAA\n${secret}`,
  ];
  const request = (secret) =>
    texts(secret).map((text) => ({ summary: text, url: text, input: { url: text } }));
  expect(masker.json(request(fakeSecrets.github))).toEqual(request("[masked]"));
});

test("a value is recognised by the name of its field", () => {
  const input = (secret) => ({ input: { env: { API_KEY: secret, BUILD: "a1b2c3d4e5f6" } } });
  expect(masker.json(input("a1b2c3d4e5f6"))).toEqual(input("[masked]"));
});
