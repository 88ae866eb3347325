// One Chromium tab at the console, worked with the keyboard alone.
import axe from "axe-core";
import type { Browser, Locator, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchChromium } from "../support/browser.js";
import type { Office } from "../support/office.js";
import { linkOf } from "./visitor.js";

export const HOSTILE = "<img src=x onerror=alert(1)><b>bold</b>";
export const WIDE = { width: 1280, height: 800 };
export const NARROW = { width: 360, height: 740 };
const MOST_TABS = 200;

/** A test fails if its page throws, logs an error, or asks anything of another origin. */
export function useAdminsBrowser(office: Office, otherOrigins: () => string[] = () => []) {
  let browser: Browser;
  let page: Page;
  const complaints: string[] = [];

  beforeAll(async () => {
    browser = await launchChromium();
    page = await browser.newPage({ viewport: WIDE, timezoneId: "UTC", locale: "en-US" });
    page.setDefaultTimeout(Number(process.env["WAYLEAVE_TEST_PATIENCE_MS"] ?? 60_000));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => {
      const isExpected = /status of 4\d\d|ERR_INTERNET_DISCONNECTED/.test(message.text());
      if (message.type() === "error" && !isExpected)
        complaints.push(`${message.text()} ${message.location().url}`);
    });
    page.on("request", (sent) => {
      if (![office.url, ...otherOrigins()].includes(new URL(sent.url()).origin))
        complaints.push(sent.url());
    });
  });
  afterEach(() => {
    if (complaints.length > 0) throw new Error(complaints.splice(0).join("\n"));
  });
  afterAll(() => browser?.close());

  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true }).last();
  const shows = (text: string | RegExp) => page.getByText(text).first().waitFor();

  async function tabTo(target: Locator) {
    await target.and(page.locator(":not(:disabled)")).waitFor();
    const isFocused = target.and(page.locator(":focus"));
    for (let tabs = 0; (await isFocused.count()) === 0; tabs++) {
      expect(tabs, `${String(target)} cannot be reached with Tab`).toBeLessThan(MOST_TABS);
      await page.keyboard.press("Tab");
    }
  }

  async function press(target: Locator) {
    // The page ignores a press while the last one is still at work.
    await page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
    await tabTo(target);
    // Found afresh, in case one of the page's own reloads has moved the focus meanwhile.
    await target.press("Enter");
  }

  /** What axe says of a page that changed under it is of no page at all, so then it looks again. */
  async function findings(): Promise<string[]> {
    if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
    const before = await page.content();
    const run = "axe.run({ resultTypes: ['violations'] }).then((found) => found.violations)";
    const found = (await page.evaluate<axe.Result[]>(run)).flatMap(({ id, nodes }) =>
      nodes.map(({ html }) => `${id}: ${html}`),
    );
    return found.length > 0 && before !== (await page.content()) ? findings() : found;
  }

  return {
    get page() {
      return page;
    },
    button,
    shows,
    tabTo,
    press,

    async visit(path: string, expected: string | RegExp) {
      await page.goto(`${office.url}/admin${path}`);
      await shows(expected);
    },

    async signInAs(email: string) {
      await page.goto(await linkOf(office, email));
      await press(button("Sign in"));
      await page.getByRole("navigation").waitFor();
    },

    /** Once a dialog's work is done, workers' included, reloads the data as coming back to the tab does. */
    async catchUp() {
      await page.getByRole("dialog").waitFor({ state: "detached" });
      await office.settled();
      await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))");
    },

    /** Until the next visit. A timed reload would find an ended session before the test's own step does. */
    async stopTimedReloads() {
      await page.evaluate("void Object.defineProperty(document, 'hidden', { value: true })");
    },

    /** The file that pressing the button saves. */
    async downloaded(name: string | RegExp) {
      const [file] = await Promise.all([page.waitForEvent("download"), press(button(name))]);
      const chunks = await (await file.createReadStream()).toArray();
      return { name: file.suggestedFilename(), text: Buffer.concat(chunks).toString() };
    },

    /** axe finds nothing, nothing spills sideways, and no element is made from someone's text. */
    async expectSound() {
      await page.locator(".loading").first().waitFor({ state: "detached" });
      expect(await findings(), page.url()).toEqual([]);
      const width = await page.evaluate("document.documentElement.scrollWidth");
      expect(width, page.url()).toBe(page.viewportSize()!.width);
      expect(await page.locator("img[src=x], b:text-is('bold')").count()).toBe(0);
    },
  };
}
