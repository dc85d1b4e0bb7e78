import { Webhook } from "standardwebhooks";
import { bash } from "@/lib/demo/scripted-model";
import { startPushReceiver, startReceiver } from "@/lib/testing/receivers";
import { expect, startTeam, test } from "./fixtures";

test.use({ permissions: ["notifications"] });

const shownIn = (page) =>
  page.evaluate(async () =>
    (await (await navigator.serviceWorker.ready).getNotifications()).map(({ body, data }) => ({
      body,
      data,
    })),
  );

test("a browser that turned notices on is told once, by its tab and by push alike, and Wheelhouse is installable", async ({
  page,
  context,
  scratch,
}) => {
  const { agents, wheelhouse, visit } = await startTeam(scratch, page, 2);
  // The browser's own push service is on the internet, so a receiver on loopback stands in for it.
  const service = await startPushReceiver(scratch);
  await page.addInitScript((subscription) => {
    PushManager.prototype.getSubscription = async () => null;
    PushManager.prototype.subscribe = async () => ({ toJSON: () => subscription });
    document.hasFocus = () => false;
  }, service.subscription);
  const browser = await context.newCDPSession(page);
  const registered = new Promise((resolve) =>
    browser.on(
      "ServiceWorker.workerRegistrationUpdated",
      ({ registrations: [first] }) => first && resolve(first),
    ),
  );
  await browser.send("ServiceWorker.enable");

  await visit("/settings/notifications");
  await page.getByRole("button", { name: "Turn on" }).click();
  await expect(page.getByText("On, also when Wheelhouse is closed.")).toBeVisible();
  await agents.run([{ tools: [bash("echo away")] }]);
  const waiting = { body: "echo away", data: expect.stringMatching(/^\/inbox\/./) };
  await expect.poll(() => shownIn(page)).toEqual([waiting]);

  await page.getByRole("button", { name: "Send a test" }).click();
  await expect.poll(service.shown).toHaveLength(2);
  const { registrationId } = await registered;
  for (const notice of service.shown())
    await browser.send("ServiceWorker.deliverPushMessage", {
      origin: wheelhouse.url,
      registrationId,
      data: JSON.stringify(notice),
    });
  await expect
    .poll(async () => (await shownIn(page)).map(({ body }) => body).sort())
    .toEqual(["Notices will arrive like this one.", "echo away"]);

  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  // Every test's browser is an incognito one.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  await page.getByRole("button", { name: "Turn off" }).click();
  await expect(page.getByRole("button", { name: "Send a test" })).toBeHidden();
});

test("an admin adds a webhook, whose test verifies with the secret that was shown", async ({
  page,
  scratch,
}) => {
  const { visit } = await startTeam(scratch, page, 2);
  const { url, deliveries } = await startReceiver(scratch, [500]);
  await visit("/settings/notifications");
  await page.getByRole("button", { name: "New webhook" }).click();
  await page.getByLabel("Name").fill("Pager");
  await page.getByLabel("Address").fill(url);
  await page.getByRole("button", { name: "Add webhook" }).click();
  const secret = await page.getByLabel("Signing secret").inputValue();
  await page.keyboard.press("Escape");

  const row = page.getByRole("listitem", { name: "Pager" });
  await row.getByRole("button", { name: "Send a test" }).click();
  await expect(row).toContainText("status 500");
  await row.getByRole("button", { name: "Send a test" }).click();
  await expect(row).toContainText("last delivered");
  expect(new Webhook(secret).verify(deliveries[1].body, deliveries[1].headers)).toMatchObject({
    type: "test",
  });
});
