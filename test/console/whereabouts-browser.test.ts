import { describe, expect, test } from "vitest";
import { CHROMIUM_MISSING } from "../support/browser.js";
import { book } from "../support/journeys.js";
import { ADMIN, useOffice } from "../support/office.js";
import { HOSTILE, NARROW, useAdminsBrowser } from "./admins-browser.js";
import { AUDITOR, WITH_AUDITOR } from "./visitor.js";

describe.skipIf(CHROMIUM_MISSING)("who is where (needs chromium on PATH)", () => {
  const office = useOffice(WITH_AUDITOR);
  const browser = useAdminsBrowser(office);
  const { button, shows, press, expectSound } = browser;

  test("an admin finds who is in Texas next week, asks them, and sees who needs help", async () => {
    const { page } = browser;
    const [ana, bea] = [await office.hire("Ana Silva"), await office.hire("Bea Costa")];
    await book(ana, "ORD to DFW February 3, one way, no hotel");
    await book(bea, "ORD to AUS February 9 to 11, no hotel");
    await office.settled();
    await browser.signInAs(ADMIN);
    await browser.visit("/whereabouts?date=2027-01-10", "Nobody is travelling");

    await press(button("Next week"));
    await page.getByLabel("Places or people").fill("Texsa City Limits");
    await shows("knows no place called");
    await page.getByLabel("Places or people").fill("Texas");
    await shows("is read as Texas, United States: 2 people");
    await shows("No return booked");
    await expectSound();
    expect((await browser.downloaded("Download CSV")).text).toMatch(/Bea Costa[^]*Ana Silva/);

    await press(button("Ask “Are you safe?”"));
    await page.getByLabel(/^A line of your own/).fill(HOSTILE);
    await expectSound();
    await press(button("Send to 2 people"));
    await shows("asked 2 people");
    await bea.waitFor(/Are you safe/);
    await bea.say(`I need help ${HOSTILE}`);
    await office.settled();

    // Nobody reloads the page
    const first = page.getByRole("table", { name: "Answers" }).getByRole("row").nth(1);
    await first.filter({ hasText: /Bea Costa[^]*Needs help/ }).waitFor();
    await page.setViewportSize(NARROW);
    await expectSound();
    await press(button("Ask again (1 with no answer)"));
    await press(button("Send again"));
    await shows("Asking 1 person again");
    await ana.waitFor(/no answer from you yet/);

    await browser.visit("/whereabouts?from=2027-02-12&to=2027-02-10", "is after To");
    await browser.visit("/activity", "Asked who is safe");
    await browser.signInAs(AUDITOR);
    await browser.visit("/whereabouts?date=2027-02-10", "2 travellers");
    await shows("Needs help: 1");
    await expectSound();
    await press(page.getByRole("link", { name: "Past questions" }));
    await press(page.getByRole("table", { name: "Past questions" }).getByRole("link"));
    await shows("asked 2 people");
    expect(await page.getByRole("button", { name: /^Ask/ }).count()).toBe(0);
  });
});
