// A new admin's first hour, with the keyboard alone.
import { describe, expect, test } from "vitest";
import { CHROMIUM_MISSING } from "../support/browser.js";
import { ADMIN, useOffice } from "../support/office.js";
import { HOSTILE, NARROW, useAdminsBrowser } from "./admins-browser.js";

describe.skipIf(CHROMIUM_MISSING)("people in the console (needs chromium on PATH)", () => {
  // The checks would ask the public address whether it answers.
  const office = useOffice({ env: () => ({ WAYLEAVE_PUBLIC_URL: "" }) });
  const admin = useAdminsBrowser(office);
  const { button, shows, tabTo, press, expectSound } = admin;
  const link = (name: string | RegExp) => admin.page.getByRole("link", { name }).first();

  async function type(label: string | RegExp, text: string) {
    await tabTo(admin.page.getByLabel(label, { exact: true }));
    await admin.page.keyboard.press("ControlOrMeta+a");
    await admin.page.keyboard.insertText(text);
  }

  test("an admin goes from the checklist to correcting a manager, and learns what HR's file will undo", async () => {
    await admin.signInAs(ADMIN);
    await press(button("Run the checks"));
    await shows("Sandbox: Its bookings are not real.");
    await expectSound();

    await press(link("Go to Policy"));
    await press(button("Keep it as it is"));
    await shows("The starter policy is now your own");
    await admin.visit("/", "A policy has been applied");

    await press(link("Go to People"));
    await shows("The directory is empty");
    const max = await office.hire("Max Oduya");
    await office.hire("José Núñez", { manager: max });
    const ana = await office.hire("Ana Silva", { manager: max });
    await admin.page.reload();
    await press(link("Ana Silva"));
    await type("Manager", "nunez, jose");
    await press(admin.page.getByRole("button", { name: /José Núñez/ }));
    await type("Grade", "L4");
    await shows(/The next import will put back “Max Oduya/);
    // Meanwhile, another admin
    const { person } = office.engine.db;
    await person.update({ where: { email: ana.email }, data: { department: "Legal" } });
    await press(button("Save"));

    await shows("Saved: manager, grade.");
    await shows(/^Edited on .* The next import leaves this alone/);
    await expectSound();
    expect(
      await person.findUnique({ where: { email: ana.email }, include: { manager: true } }),
    ).toMatchObject({ grade: "L4", department: "Legal", manager: { name: "José Núñez" } });
    await press(button("Deactivate"));
    await shows("The next will bring them back");
    await press(button("Deactivate"));
    await shows("They have left");
  });

  test("on a phone, an admin adds someone, finds that chat cannot reach them, and downloads everyone", async () => {
    await admin.page.setViewportSize(NARROW);
    await office.hire("Lena Park");
    await admin.signInAs(ADMIN);
    await admin.visit("/people", "in the directory");
    await press(button("Add a person"));
    await type(/^Name/, HOSTILE);
    await type(/^Work email/, "new@example.com");
    await type("Manager", "Nobody Known");
    await press(button("Add"));
    await shows("is not in the directory");
    await expectSound();
    await type("Manager", "lena park");
    await press(button("Add"));
    await shows("Open their name to fill in the rest");

    await press(link("Cannot be reached not known"));
    await press(button("Look everyone up"));
    await shows("In Slack, no colleague has this email");
    await expectSound();

    const { name, text } = await admin.downloaded("Download CSV");
    expect([name, text]).toEqual([
      "wayleave-people-2027-02-01.csv",
      expect.stringContaining(`new@example.com,${HOSTILE.replace("(1)", " ")},lena`),
    ]);
    await admin.visit("/activity", "Exported people");
    await link(/bold/).waitFor();
  });
});
