// Every action here is made with the keyboard alone.
import type { Page } from "playwright-core";
import { beforeAll, describe, expect, test } from "vitest";
import { CHROMIUM_MISSING } from "../support/browser.js";
import { book, FLIGHT, requestException } from "../support/journeys.js";
import { ADMIN, useOffice } from "../support/office.js";
import { HOSTILE, NARROW, useAdminsBrowser, WIDE } from "./admins-browser.js";
import { AUDITOR, failToCancel, linkOf, WITH_AUDITOR } from "./visitor.js";

// One browser serves every test, in order, as it would one admin.
describe.skipIf(CHROMIUM_MISSING)("the console (needs chromium on PATH)", () => {
  const office = useOffice(WITH_AUDITOR);
  const admin = useAdminsBrowser(office);
  const { button, shows, tabTo, press, visit, signInAs, expectSound } = admin;
  let page: Page;
  beforeAll(() => void (page = admin.page));

  async function expectEveryPageSound(pages: Record<string, string | RegExp>) {
    for (const [name, expected] of Object.entries(pages)) {
      await press(page.getByRole("navigation").getByRole("link", { name }));
      await page.getByRole("heading", { level: 1, name }).waitFor();
      await shows(expected);
      await expectSound();
    }
  }

  test("a link outlasts a scanner that runs the page, signs in once, and leaves the address bar", async () => {
    await visit("/trips", "wayleave admin link");
    await expectSound();
    const link = await linkOf(office);
    await page.goto(link);
    await button("Sign in").waitFor();

    await page.reload();
    await press(button("Sign in"));

    await shows("Nothing needs attention");
    expect([page.url(), await page.evaluate("document.cookie")]).toEqual([
      `${office.url}/admin`,
      "",
    ]);
    await press(button("Sign out"));
    await shows("wayleave admin link");
    await page.goto(link);
    await press(button("Sign in"));
    await shows("has already been used");
  });

  test("a fresh link works in the tab that has just refused one, and every empty page says so", async () => {
    await signInAs(ADMIN);

    await expectEveryPageSound({
      Approvals: "Nobody is waiting",
      Trips: "No trips yet",
      "Who is where": "Nobody is travelling",
      Reports: "Nothing was bought in this period",
      Budgets: "There are no budgets",
      Statement: "Statement file",
      People: "The directory is empty",
      Integrations: "There are no tokens",
      "Needs attention": "Nothing needs attention",
    });
  });

  test("an admin settles a failed cancellation, after a mistake that keeps the form open", async () => {
    const ana = await office.hire("Ana Silva");
    await failToCancel(office, ana);
    await visit("", "could not be cancelled");
    await expectSound();

    await press(button("Record a refund"));
    await tabTo(page.getByLabel(/^Amount refunded/));
    await page.keyboard.type("99999\n");
    await shows("The refund must be a plain amount");
    await expectSound();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.type("120.50\n");
    await admin.catchUp();

    await shows("Nothing needs attention");
    expect((await office.tripOf(ana)).status).toBe("cancelled");
  });

  test("an admin sees the refund for a leaver's trip, and cancels it", async () => {
    const leo = await office.hire("Leo Leaver");
    await book(leo);
    await leo.waitFor(/Flight confirmation/);
    await office.dismiss(leo);
    await visit("", "They have left the company");
    await expectSound();
    await press(button("Cancel the trip"));
    await shows(/USD paid\. If cancelled now: .* refunded/);
    await expectSound();
    await press(button("Yes, cancel the trip"));

    await shows("Wayleave is cancelling the trip");
    expect((await office.ledgerOf(leo)).summary).toEqual(["flight cancelled"]);
  });

  test("hostile text in a name or a reason stays text on every full page, on a dark phone too", async () => {
    const max = await office.hire("Max Oduya");
    const [eve, lena] = [
      await office.hire("Eve Adams", { manager: max }),
      await office.hire("Lena Park"),
    ];
    const day = new Date(office.nowMs() + 2 * 86_400_000).toISOString().slice(0, 10);
    await book(eve, `ORD to SFO ${day}`);
    await office.settled();
    await requestException(eve, `new trip: ${FLIGHT}`, HOSTILE);
    const { id } = await office.tripOf(eve);
    await office.engine.db.person.updateMany({
      where: { email: { in: [eve.email, max.email] } },
      data: { name: HOSTILE + "W".repeat(60), department: HOSTILE },
    });
    await page.setViewportSize(NARROW);
    await page.emulateMedia({ colorScheme: "dark" });

    await visit(`/trips/${id}`, "Timeline");
    await press(page.getByText("Show every step"));
    expect(await page.locator("blockquote").last().innerText()).toBe(HOSTILE);
    await expectSound();
    await visit(`/whereabouts?date=${day}`, HOSTILE);
    await expectSound();
    await expectEveryPageSound({
      Trips: HOSTILE,
      Reports: "ORD → SFO",
      Policy: /^Valid/,
      People: HOSTILE,
      Activity: "Recorded a refund",
      Approvals: HOSTILE,
    });

    await visit("/reports", "ORD → SFO");
    await page.getByLabel("Total by").selectOption("Traveller");
    await page.getByRole("table", { name: "Totals by Traveller" }).waitFor();
    await expectSound();

    await visit("/approvals", HOSTILE);
    await press(button(`Reassign ${id}`));
    await tabTo(page.getByLabel(/^To/));
    await expectSound();
    await page.keyboard.insertText(lena.email);
    await press(button("Reassign"));
    await shows(`${id} now waits for Lena Park`);
    await page.setViewportSize(WIDE);
    await page.emulateMedia({ colorScheme: "light" });
  });

  test("a policy's mistake is shown as it is typed, and the mended one is replayed and applied", async () => {
    const retype = async (cap: string) => {
      await tabTo(page.getByLabel("The policy, in YAML"));
      await page.keyboard.press("ControlOrMeta+a");
      await page.keyboard.insertText(
        `name: Thrift\ncurrency: USD\napproval: { approvers: manager }\nrules:\n  fare: { max_per_segment: ${cap} }`,
      );
    };
    await visit("/policy?view=yaml", /^Valid/);

    await retype("lots");
    await button("Line 5").waitFor();
    expect(await button("Apply").isDisabled()).toBe(true);
    await expectSound();
    await retype("10");
    await press(button("Replay on past trips"));
    await shows("Needed approval");
    await expectSound();
    await press(button("Apply"));
    await press(button("Apply now"));

    await shows("is now the policy");
    expect((await office.engine.policies.current()).name).toBe("Thrift");
  });

  test("an import is refused for its faults, then previewed, and saved only when applied", async () => {
    const { person } = office.engine.db;
    const staff = await person.findMany({ where: { inDirectory: true, active: true } });
    const upload = async (row: string) => {
      const rows = ["email,name,manager", ...staff.map(({ email }) => `${email},Sam Lee,`), row];
      const file = { name: "hr.csv", mimeType: "text/csv", buffer: Buffer.from(rows.join("\n")) };
      await tabTo(page.getByLabel("HR export"));
      await page.getByLabel("HR export").setInputFiles(file);
      await press(button("Preview"));
    };
    const newcomers = () => person.count({ where: { email: "nia@example.com" } });
    await visit("/people", "in the directory");

    await upload("nia@example.com,Nia Bell,ghost@example.com");
    await shows("This file cannot be imported");
    expect(await button("Apply the import").count()).toBe(0);
    await upload(`nia@example.com,Nia Bell,${staff[0]!.email}`);
    await shows(`Not saved yet: 1 added, ${staff.length} changed, 0 removed`);
    await expectSound();
    expect(await newcomers()).toBe(0);
    await press(button("Apply the import"));

    await page.getByRole("table", { name: "Directory" }).getByText("Nia Bell").waitFor();
    expect(await newcomers()).toBe(1);
  });

  test("an export or a sign-out that fails says why", async () => {
    await visit("/reports", "ORD → SFO");
    const { name, text } = await admin.downloaded("CSV for finance");
    expect([name, text]).toEqual([
      expect.stringMatching(/^wayleave-.*\.csv$/),
      expect.stringContaining("USD"),
    ]);

    await visit("/reports?from=2027-05&to=2027-03", "is after");
    await press(button("CSV for finance"));
    await page.locator(".page-head").getByText("is after").waitFor();
    await expectSound();

    await visit("/reports", "ORD → SFO");
    await admin.stopTimedReloads();
    await page.context().setOffline(true);
    await press(button("Sign out"));
    await shows("You are still signed in. Wayleave is not answering");
    await expectSound();
    await page.context().setOffline(false);

    await office.engine.db.consolePass.deleteMany();
    await press(button("CSV for finance"));
    await shows("Your session has ended");
  });

  test("an auditor is offered nothing to change", async () => {
    await signInAs(AUDITOR);

    for (const [path, expected] of [
      ["", "Fare held"],
      ["/policy", "Versions"],
      ["/people", "Nia Bell"],
    ] as const) {
      await visit(path, expected);
      await page.locator(".loading").first().waitFor({ state: "detached" });
      const buttons = await page.getByRole("main").getByRole("button").allInnerTexts();
      expect(buttons.filter((name) => name !== "Download CSV")).toEqual([]);
    }
  });
});
