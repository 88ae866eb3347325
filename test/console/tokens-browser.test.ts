import { describe, expect, test } from "vitest";
import { tokenWithSecret } from "../../src/store/access/tokens.js";
import { CHROMIUM_MISSING } from "../support/browser.js";
import { ADMIN, useOffice } from "../support/office.js";
import { NARROW, useAdminsBrowser } from "./admins-browser.js";
import { AUDITOR, WITH_AUDITOR } from "./visitor.js";

describe.skipIf(CHROMIUM_MISSING)("tokens in the console (needs chromium on PATH)", () => {
  const office = useOffice(WITH_AUDITOR);
  const admin = useAdminsBrowser(office);
  const { button, shows, tabTo, press, visit, signInAs, expectSound } = admin;

  test("an admin creates a token, sees it once and revokes it, and an auditor only looks", async () => {
    const { page } = admin;
    await signInAs(ADMIN);
    await visit("/integrations", "There are no tokens");
    await expectSound();

    await press(button("Create a token"));
    await tabTo(page.getByLabel(/^Name of the system/));
    await page.keyboard.insertText("Okta");
    await page.getByLabel("Access").selectOption("Directory (SCIM)");
    await expectSound();
    await press(button("Create"));
    const token = await page.getByLabel("Token for Okta").inputValue();
    expect(await tokenWithSecret(office.engine.db, token)).toMatchObject({ scope: "scim" });
    await page.setViewportSize(NARROW);
    await shows("Never");
    await expectSound();
    await press(button("I have saved it"));
    await button("Create a token").waitFor();
    expect(await page.content()).not.toContain(token);
    expect((await office.dump()) + JSON.stringify(office.log.lines)).not.toContain(token);

    await signInAs(AUDITOR);
    await visit("/integrations", "Directory (SCIM)");
    expect(await page.getByRole("region", { name: "Tokens" }).getByRole("button").count()).toBe(0);

    await signInAs(ADMIN);
    await visit("/integrations", "Directory (SCIM)");
    await press(button("Revoke"));
    await press(page.getByRole("dialog").getByRole("button", { name: "Revoke" }));
    await shows("There are no tokens");
    expect(await tokenWithSecret(office.engine.db, token)).toBeNull();
    await visit("/activity", "Revoked token");
  });
});
