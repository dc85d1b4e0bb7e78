import { expect, test } from "vitest";
import { startFakeServer } from "@/lib/testing/faulty-network";
import { suiteScratch } from "@/lib/testing/runtime";
import { readProfile } from "./read-profile";

const scratch = suiteScratch();
const person = { sub: "1", email: "a@example.com" };

test.each([
  ["the token says so", { email_verified: true }, undefined, true],
  ["the token says so in a word", { email_verified: "true" }, undefined, true],
  ["Entra ID vouches for the domain", { xms_edov: true }, undefined, true],
  ["only UserInfo says so", {}, { email_verified: true }, true],
  ["the token denies it", { email_verified: "false", xms_edov: true }, { email_verified: true }, false],
  ["neither says", {}, {}, false],
  ["UserInfo fails", {}, undefined, false],
  ["UserInfo is about someone else", {}, { sub: "2", email_verified: true }, false],
  ["UserInfo names no address", {}, { email: undefined, email_verified: true }, false],
])("whether an address counts as verified when %s", async (_, inToken, inUserInfo, emailVerified) => {
  const issuer = await startFakeServer(scratch, ({ url, headers }, response) => {
    if (url !== "/me") response.end(JSON.stringify({ userinfo_endpoint: `${issuer}/me` }));
    else if (!inUserInfo || headers.authorization !== "Bearer access") response.writeHead(401).end();
    else response.end(JSON.stringify({ ...person, ...inUserInfo }));
  });
  const idToken = `head.${Buffer.from(JSON.stringify({ ...person, ...inToken })).toString("base64url")}.seal`;
  expect(await readProfile(issuer, { idToken, accessToken: "access" })).toMatchObject({
    ...person,
    emailVerified,
  });
});
