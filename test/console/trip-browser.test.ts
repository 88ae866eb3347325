// An admin's jobs on one trip, from the search box on, with the keyboard alone.
import { describe, expect, test } from "vitest";
import { CHROMIUM_MISSING } from "../support/browser.js";
import { book, last, requestException } from "../support/journeys.js";
import { ADMIN, useOffice } from "../support/office.js";
import { NARROW, useAdminsBrowser, WIDE } from "./admins-browser.js";
import { AUDITOR, tamperWith, WITH_AUDITOR } from "./visitor.js";

describe.skipIf(CHROMIUM_MISSING)("a trip's page (needs chromium on PATH)", () => {
  const office = useOffice(WITH_AUDITOR);
  const admin = useAdminsBrowser(office);
  const { button, shows, tabTo, press, visit, signInAs, expectSound } = admin;

  test("an admin finds a trip by its ticket number, and moves it a day", async () => {
    const { page } = admin;
    const ana = await office.hire("Ana Silva");
    await office.admin.say("help");
    await book(ana);
    const [ticket] = (await office.ledgerOf(ana)).tickets;
    const { id } = await office.tripOf(ana);
    await signInAs(ADMIN);
    await visit(`/trips?q=${ticket!.replace(/^.../, "$&-")}`, "Ana Silva");
    await press(page.getByRole("link", { name: id }));
    await shows("Nobody had to approve it");
    await press(page.getByRole("link", { name: "Change the trip" }));

    await press(button("Change dates or places"));
    await page.getByLabel(/^Leave or/).fill("2027-03-14");
    await press(button("Search"));
    await page.getByRole("dialog").getByRole("alert").waitFor();
    await expectSound();
    await page.getByLabel(/^Leave or/).fill("2027-03-11");
    await press(button("Search"));
    await shows("Flights within policy");
    await page.setViewportSize(NARROW);
    await expectSound();
    await page.setViewportSize(WIDE);
    await press(page.getByRole("button", { name: /^Book/ }).first());
    await shows("Check this, then confirm");
    await expectSound();
    await press(button(/^Confirm/));

    await shows("trip is changed");
    expect((await office.ledgerOf(ana)).orders).toMatchObject([
      { description: expect.stringContaining("2027-03-11"), replacedTickets: [ticket] },
    ]);
    expect(last(ana).text).toContain("Ada Admin, a travel admin, made this change");

    // A session that ends does not take a half-filled form with it.
    await press(button("Change dates or places"));
    await page.getByLabel(/^Leave or/).fill("2027-03-09");
    await admin.stopTimedReloads();
    await office.engine.db.consolePass.deleteMany();
    await press(button("Search"));
    await page.getByRole("dialog").getByText("Your session has ended").waitFor();
    await expectSound();
    expect(await page.getByLabel(/^Leave or/).inputValue()).toBe("2027-03-09");
  });

  test("an auditor sees who approved a trip, verifies it, and is shown the step that was altered", async () => {
    const { page } = admin;
    const { ana, max } = await office.team();
    await requestException(ana);
    await max.click(/^Approve$/);
    const { id } = await office.tripOf(ana);
    const { replies } = await office.auditOf(ana);
    await signInAs(AUDITOR);
    await visit(`/trips/${id}`, "Max Oduya approved the trip");
    expect(await page.getByRole("region", { name: "Approval" }).innerText()).toMatch(
      /[AP]M [A-Z]{3}[^]*Allowed up to[^]*Economy only/,
    );
    expect(await page.getByText(/Change the trip|Cancel the trip/).count()).toBe(0);

    await tabTo(page.getByLabel(/^Fingerprint/));
    await page.keyboard.insertText(replies.at(-1)!.text.slice(-64));
    await press(button("Verify"));
    await shows("The fingerprint matches");
    await expectSound();

    const seq = await tamperWith(office, id);
    await visit(`/trips/${id}`, "record has been altered");
    await press(button("Verify"));
    await shows(new RegExp(`Step ${seq} has been altered.*It now reads: “Max Oduya approved`));
    await expectSound();
  });
});
