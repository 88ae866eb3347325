// Signing in through the identity provider, and finance's pages, in Chromium.
import express from "express";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readConsoleSettings } from "../../src/app/settings/serve.js";
import { consoleRouter } from "../../src/console/router.js";
import { CHROMIUM_MISSING } from "../support/browser.js";
import { requestException, REASON } from "../support/journeys.js";
import { useOffice } from "../support/office.js";
import { NARROW, useAdminsBrowser } from "./admins-browser.js";
import { listenEarly, startProvider } from "./identity-provider.js";

const front = await listenEarly();
// Another site than the provider's, so that the browser treats cookies as it really would
const url = `http://localhost:${front.port}`;
const provider = await startProvider(url);
afterAll(() => Promise.all([front.close(), provider.close()]));

const office = useOffice();
const browser = useAdminsBrowser(office, () => [url, provider.url]);
const { press, shows, expectSound } = browser;
const link = (name: string) => browser.page.getByRole("link", { name, exact: true });

beforeAll(() => {
  const { db, nowMs, admins } = office.engine;
  const settings = readConsoleSettings({
    ...provider.env,
    WAYLEAVE_OIDC_FINANCE_GROUPS: "Payables",
  });
  front.use(express().use(consoleRouter(office.engine, { ...settings, db, nowMs, admins })));
});

test.skipIf(CHROMIUM_MISSING)(
  "someone is refused, joins the finance group, signs in, and has only the pages about money",
  async () => {
    const { page } = browser;
    const { ana, max } = await office.team("slack", "slack");
    await requestException(ana);
    await max.click(/^Approve$/);
    const { id } = await office.tripOf(ana);
    const fay = { email: "<b>bold</b>@example.com", email_verified: true };

    provider.expects("fay", { ...fay, groups: [] });
    await page.goto(`${url}/admin/trips/${id}`);
    await shows("Or, for a link");
    await expectSound();
    await press(link("Sign in with single sign-on"));
    await shows(`You signed in as ${fay.email}, which has no role`);
    await expectSound();

    provider.expects("fay", { ...fay, groups: ["Payables"] });
    await press(link("Sign in with single sign-on"));
    await page.getByRole("heading", { name: "Transactions" }).waitFor();
    expect(page.url()).toBe(`${url}/admin/trips/${id}`);
    const main = await page.getByRole("main").innerText();
    expect(main).toContain("Receipt");
    for (const closed of [REASON, "Summary", "Timeline", "Export", "Verify", "Cancel"])
      expect(main).not.toContain(closed);
    const menu = await page.getByRole("navigation").getByRole("link").allInnerTexts();
    expect(menu).toEqual(["Trips", "Reports", "Budgets", "Statement"]);
    await expectSound();

    await page.goto(`${url}/admin`);
    await shows("Trips booked");
    expect((await browser.downloaded("CSV for finance")).text).toContain(id);
    await press(link("Statement"));
    await shows("Nothing of it is stored");
    await page.setViewportSize(NARROW);
    await page.goto(`${url}/admin/approvals`);
    await shows("The finance role does not cover this page");
    await expectSound();

    await press(browser.button("Sign out"));
    await link("Sign in with single sign-on").waitFor();
    await expectSound();
  },
);
