import Provider from "oidc-provider";
import { tryPort } from "@/lib/local/ports";
import { startFakeServer } from "@/lib/testing/faulty-network";
import { createDatabase, startPostgres } from "@/lib/testing/postgres";
import { startWheelhouse } from "@/lib/testing/wheelhouse-process";
import { becomeFirstAdmin, expect, firstAdmin, test } from "./fixtures";

/** A real OIDC provider that signs in whoever is set, without a form. An id ending in `?` is unverified. */
async function startProvider(scratch, wheelhouseUrl) {
  const state = { accountId: "", up: true };
  const issuer = await startFakeServer(scratch, async (request, response) => {
    if (!state.up) return;
    if (!request.url.startsWith("/interaction")) return provider.callback()(request, response);
    const grant = new provider.Grant({ accountId: state.accountId, clientId: "wheelhouse" });
    grant.addOIDCScope("openid email profile");
    await provider.interactionFinished(request, response, {
      login: { accountId: state.accountId },
      consent: { grantId: await grant.save() },
    });
  });
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: "wheelhouse",
        client_secret: "the-client-secret",
        redirect_uris: [`${wheelhouseUrl}/api/auth/callback/oidc`],
      },
    ],
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: () => ({
        sub,
        name: "From the provider",
        email: sub.replace("?", ""),
        email_verified: !sub.endsWith("?"),
      }),
    }),
  });
  const env = {
    WHEELHOUSE_OIDC_ISSUER: issuer,
    WHEELHOUSE_OIDC_CLIENT_ID: "wheelhouse",
    WHEELHOUSE_OIDC_CLIENT_SECRET: "the-client-secret",
    WHEELHOUSE_OIDC_ALLOWED_DOMAINS: "Team.example, @other.example",
    WHEELHOUSE_OIDC_NAME: "Company login",
  };
  return { state, env };
}

for (const engine of ["SQLite", "PostgreSQL"]) {
  test(`single sign-on admits invited people and verified addresses in allowed domains, and nobody else, on ${engine}`, async ({
    page,
    request,
    scratch,
  }) => {
    const postgres = engine === "PostgreSQL" ? await startPostgres() : undefined;
    test.skip(engine === "PostgreSQL" && !postgres, "PostgreSQL is not installed");
    if (postgres) scratch.defer(postgres.stop);
    const port = await tryPort();
    const { state, env } = await startProvider(scratch, `http://127.0.0.1:${port}`);
    const wheelhouse = await startWheelhouse(scratch, {
      port,
      env: { ...env, DATABASE_URL: postgres && (await createDatabase(postgres.url)) },
    });

    /** The role that they get, or the reason why not. */
    async function signInAs(accountId) {
      state.accountId = accountId;
      // Or the open page would notice, and set off for the sign-in page by itself.
      await page.goto("about:blank");
      await page.context().clearCookies();
      await page.goto(`${wheelhouse.url}/stats?days=7`, { waitUntil: "networkidle" });
      await page.getByRole("button", { name: "Continue with Company login" }).click();
      await page.waitForURL((url) => url.pathname === "/stats" || url.searchParams.has("error"));
      if (page.url().includes("error")) return page.getByRole("main").getByRole("alert").innerText();
      await expect(page).toHaveURL(`${wheelhouse.url}/stats?days=7`);
      return (await (await page.request.get(`${wheelhouse.url}/api/me`)).json()).role;
    }

    state.accountId = "before-the-first-admin@team.example";
    await page.goto((await (await page.request.post(`${wheelhouse.url}/api/auth/oidc`)).json()).url);
    await expect(page).toHaveURL(/error=signup_disabled/);
    await becomeFirstAdmin({ request }, wheelhouse);
    await wheelhouse.api("/invites", "POST", { email: "guest@elsewhere.example", role: "member" });

    for (const stranger of [
      "someone@elsewhere.example",
      "someone@notteam.example",
      "new@team.example?",
      "guest@elsewhere.example?",
      `${firstAdmin.email}?`,
    ]) {
      expect(await signInAs(stranger), stranger).toContain("not invited");
    }
    expect((await wheelhouse.api("/people")).items).toHaveLength(1);

    expect(await signInAs("New@team.example")).toBe("viewer");
    expect(await signInAs("guest@elsewhere.example")).toBe("member");
    expect(await signInAs("guest@elsewhere.example")).toBe("member");
    expect(await signInAs(firstAdmin.email)).toBe("admin");
    // Whoever set that account's password is shut out.
    expect((await request.get(`${wheelhouse.url}/api/me`)).status()).toBe(401);
    expect((await request.post(`${wheelhouse.url}/api/sign-in`, { data: firstAdmin })).status()).toBe(401);
    expect((await wheelhouse.api("/invites")).items).toEqual([]);
    expect((await wheelhouse.api("/audit?action=account.sign-in&limit=1")).items).toMatchObject([
      { action: "account.sign-in", detail: { with: "single sign-on" } },
    ]);

    const newcomer = (await wheelhouse.api("/people")).items.find(
      ({ email }) => email === "new@team.example",
    );
    await wheelhouse.api(`/people/${newcomer.id}`, "PATCH", { active: false });
    expect(await signInAs("New@team.example")).toContain("deactivated");
  });
}

test("with a provider that hangs, passwords work, and single sign-on does once it is back", async ({
  page,
  request,
  scratch,
}) => {
  const port = await tryPort();
  const { state, env } = await startProvider(scratch, `http://127.0.0.1:${port}`);
  state.up = false;
  const wheelhouse = await startWheelhouse(scratch, { port, env });
  await becomeFirstAdmin({ request }, wheelhouse);
  await page.goto(wheelhouse.url, { waitUntil: "networkidle" });
  await page.getByRole("button", { name: "Continue with" }).click();
  await expect(page.getByText("Cannot reach Company login")).toBeVisible();

  state.up = true;
  await expect.poll(async () => (await wheelhouse.send("/auth/oidc", { method: "POST" })).status).toBe(200);
});
