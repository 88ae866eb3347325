import { describe, expect, test } from "vitest";
import { NARROW, useAdminsBrowser } from "../console/admins-browser.js";
import { AUDITOR, WITH_AUDITOR } from "../console/visitor.js";
import { CHROMIUM_MISSING } from "../support/browser.js";
import { book } from "../support/journeys.js";
import { ADMIN, HOUR, useOffice } from "../support/office.js";
import { PATH_SECRET, useReceiver } from "./receiver.js";

describe.skipIf(CHROMIUM_MISSING)("webhooks in the console (needs chromium on PATH)", () => {
  const receiver = useReceiver();
  const office = useOffice({ env: () => ({ ...WITH_AUDITOR.env(), ...receiver.env() }) });
  const admin = useAdminsBrowser(office);
  const { button, shows, press, visit, signInAs, expectSound } = admin;

  test("an admin tests the receiver, is told of failures, discards one and resends the rest", async () => {
    const { page } = admin;
    await signInAs(ADMIN);
    await visit("/integrations", "No event has failed");
    await press(button("Send a test event"));
    await shows("The receiver took the test event.");
    await expectSound();

    // They stay as they are, however long the test takes.
    receiver.answer = ({ type }) =>
      type === "trip.booked" ? { status: 401, headers: { "retry-after": "3600" } } : 401;
    await book(await office.hire("Ana Silva"));
    // Past any rest that the first event's failures had earned before the second was stored
    await office.skip(HOUR / 6);
    await signInAs(AUDITOR);
    await visit("/integrations", "Trip booked");
    expect(await page.getByRole("region", { name: "Webhooks" }).getByRole("button").count()).toBe(
      0,
    );

    await signInAs(ADMIN);
    await shows(/events have not been delivered. The receiver refused the event \(HTTP 401\)/);
    await press(page.getByRole("link", { name: "See the events" }));
    await press(button("Send a test event"));
    await shows(/The test failed.*same secret/);
    await page.setViewportSize(NARROW);
    await expectSound();
    expect(await page.content()).not.toContain(PATH_SECRET);

    const row = page.getByRole("row", { name: /Transaction recorded/ });
    await press(row.getByRole("button", { name: "Discard" }));
    await expectSound();
    await press(page.getByRole("dialog").getByRole("button", { name: "Discard" }));
    await row.waitFor({ state: "detached" });
    receiver.answer = () => 204;
    await press(button("Resend all"));
    await shows("1 event is being sent again.");
    await office.settled();

    expect(receiver.types()).toEqual(["webhook.test", "trip.booked"]);
    await visit("/integrations", "No event has failed");
    await visit("/activity", "Resent webhooks");
  });
});
