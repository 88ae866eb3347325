import { describe, expect, test } from "vitest";
import { STARTER } from "../policy/shipped.js";
import { CHROMIUM_MISSING } from "../support/browser.js";
import { ADMIN, HOUR, useOffice } from "../support/office.js";
import { HOSTILE, NARROW, useAdminsBrowser, WIDE } from "./admins-browser.js";

describe.skipIf(CHROMIUM_MISSING)("the policy page (needs chromium on PATH)", () => {
  const office = useOffice();
  const admin = useAdminsBrowser(office);
  const { button, shows, visit, signInAs, expectSound } = admin;
  const field = (label: string) => admin.page.getByLabel(label, { exact: true });
  const part = (name: string) => admin.page.getByRole("group", { name, exact: true });
  const view = (name: string) => admin.page.getByRole("link", { name, exact: true }).click();
  const notice = () => admin.page.getByRole("textbox", { name: "Days of notice" });
  const inForce = async () => (await office.engine.policies.current()).source.yaml;

  async function openAfresh() {
    await admin.page.setViewportSize(WIDE);
    await signInAs(ADMIN);
    await admin.page.evaluate("localStorage.clear()");
    await visit("/policy", /^Valid/);
  }

  test("the hotel limit is raised with one field and Apply, and rolled back with one press", async () => {
    await openAfresh();

    await field("Hotel limit").fill("400");
    await button("Apply").click();
    await admin.page.getByRole("dialog").getByText("from 351.00 USD to 401.00 USD").waitFor();
    await admin.page.getByLabel("A note").fill(HOSTILE);
    await expectSound();
    await button("Update and apply").click();

    await shows("is now the policy");
    expect(await inForce()).toBe(STARTER.replace("350", "400").replace("351", "401"));
    await view("Versions");
    await shows("Now: A hotel night may cost up to 400 USD.");
    await shows(HOSTILE);
    await expectSound();
    await button("Roll back to the starter policy").click();
    await shows("Rolled back to the starter policy. Version");
    expect(await inForce()).toBe(STARTER);
  });

  test("business class over 8 hours is warned of, tried on a trip, and made to work", async () => {
    await office.hire("Ana Silva", { manager: await office.hire("Max Oduya") });
    await openAfresh();

    await button("Add a limit for longer flights").click();
    await field("Flight time").and(admin.page.locator(":focus")).waitFor();
    await field("Highest cabin 1").selectOption("business class");
    await part("Cabin").getByText("Fill in the empty field").waitFor();
    await button("In “Cabin”").click();
    await field("Flight time").and(admin.page.locator(":focus")).waitFor();
    await field("Flight time").fill("8");
    await shows("“Fare” still limits the price to 600 USD");
    await admin.page.setViewportSize(NARROW);
    await expectSound();
    await button("Allow 5,000 USD a flight segment for those seats").click();
    await field("Limit for a flight segment 1").waitFor();

    await view("Try a trip");
    await field("Who (optional)").fill("Ana Silva");
    await field("From").fill("San Francisco");
    await field("To").fill("Tokyo");
    await admin.page.getByRole("combobox", { name: "Cabin" }).selectOption("Business class");
    await admin.page.getByLabel("Ticket price").fill("4,200");
    await button("Try it").click();
    await part("Under your draft").getByText("Within policy").waitFor();
    await part("Under the current policy").getByText("Max Oduya (their manager)").waitFor();
    await expectSound();
    await view("YAML");
    expect(await field("The policy, in YAML").inputValue()).toContain(
      "- { segment_time: over 8h, limit: business }",
    );

    await button("Apply").click();
    await admin.page.getByRole("dialog").getByText("is worded “Economy only”").waitFor();
    await button("Update and apply").click();
    await shows("is now the policy");
    expect(await inForce()).not.toMatch(/Economy only|Somente classe/);
    await office.applyPolicy(STARTER);
  });

  test("a draft outlasts its session and its tab, takes in a colleague's change, and can be discarded", async () => {
    await openAfresh();
    await button("Add a rule").click();
    await admin.page.getByLabel("What is it about?").selectOption("Days of notice");
    await button("Add it").click();
    await admin.stopTimedReloads();
    await office.skip(13 * HOUR);

    await notice().fill("14");
    await shows("Your session has ended");
    await office.applyPolicy(STARTER.replace("600", "650"));
    await admin.page.goto("about:blank");
    await signInAs(ADMIN);
    await visit("/policy", "The policy has changed since you began");

    expect([await notice().inputValue(), await button("Apply").isDisabled()]).toEqual(["14", true]);
    await button("Bring their changes into my draft").click();
    await shows("Your draft now has their changes too");
    await view("YAML");
    expect(await field("The policy, in YAML").inputValue()).toMatch(/650[^]*min_notice_days: 14/);
    await button("Discard").click();
    await button("Discard it").click();
    await visit("/policy", /^Valid/);
    expect(await notice().count()).toBe(0);
  });
});
