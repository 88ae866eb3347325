// Single sign-on, against a provider that others wrote.
import express from "express";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { erasePerson } from "../../src/admin/privacy/erasure.js";
import { ownData } from "../../src/admin/privacy/own-data.js";
import { checkSso } from "../../src/app/doctor/integrations/sso.js";
import { unlink } from "../../src/app/operations/sign-in-link.js";
import { readConsoleSettings } from "../../src/app/settings/serve.js";
import { assertedIn } from "../../src/console/access/claims.js";
import { returnPath } from "../../src/console/access/sso.js";
import type { Activity } from "../../src/console/overview.js";
import { consoleRouter } from "../../src/console/router.js";
import type { Session } from "../../src/console/session.js";
import { linkInChat } from "../../src/console/sign-in.js";
import { personByEmail } from "../../src/store/people/people.js";
import { ask } from "../support/journeys.js";
import { ADMIN, HOUR, useOffice } from "../support/office.js";
import { withClockStopped } from "../support/stopped-clock.js";
import { listenEarly, newBrowser, startProvider } from "./identity-provider.js";
import { failToCancel, linkOf, NO_DOCTOR, signIn, useLink } from "./visitor.js";

const front = await listenEarly();
const okta = await startProvider(front.url);
const entra = await startProvider(front.url, "entra");
afterAll(() => Promise.all([front, okta, entra].map((server) => server.close())));

const office = useOffice({ env: () => ({ ...okta.env, WAYLEAVE_OIDC_REQUIRED: "on" }) });

const GROUPS = {
  WAYLEAVE_OIDC_ADMIN_GROUPS: "Travel Admins, IT",
  WAYLEAVE_OIDC_AUDITOR_GROUPS: "Audit",
  WAYLEAVE_OIDC_FINANCE_GROUPS: "Payables",
};
const START = `${front.url}/admin/sso`;

function accessWith(env: Record<string, string>) {
  const { db, nowMs, admins } = office.engine;
  return { ...readConsoleSettings({ ...okta.env, ...env }), db, nowMs, admins };
}

/** The console, with nothing in its memory. */
const restart = (env: Record<string, string> = GROUPS) =>
  front.use(express().use(consoleRouter(office.engine, accessWith(env), NO_DOCTOR)));

beforeEach(async () => {
  okta.state.intercept = null;
  await office.engine.db.ssoAccount.deleteMany();
  restart();
});

const verified = (email: string, ...groups: string[]) => ({ email, email_verified: true, groups });

async function arrive(subject: string, claims: object, provider = okta) {
  provider.expects(subject, claims);
  const browser = newBrowser();
  const page = await browser.open(START);
  /** Null when they are signed out. */
  const session = async () => {
    const { status, text } = await browser.open(`${front.url}/admin/api/session`);
    return status === 200 ? (JSON.parse(text) as Session) : null;
  };
  return { ...page, browser, session, role: (await session())?.role };
}

test("with three settings, an admin follows the page's link and is back where they were", async () => {
  restart({});
  okta.expects("ada", verified("Ada@Example.com"));
  const browser = newBrowser();
  const asked = `${front.url}/admin/trips?q=a%26b&status=booked`;

  const { status, link } = await browser.open(asked);
  const atProvider = await browser.open(link, "/auth");

  expect(status).toBe(401);
  expect(Object.fromEntries(new URL(atProvider.url).searchParams)).toMatchObject({
    response_type: "code",
    scope: "openid email profile",
    code_challenge_method: "S256",
    state: expect.stringMatching(/^.{43}$/),
    nonce: expect.stringMatching(/^.{43}$/),
  });
  expect(await browser.open(atProvider.url)).toMatchObject({ status: 200, url: asked });
  const { text } = await browser.open(`${front.url}/admin/api/activity`);
  expect((JSON.parse(text) as Activity).actions[0]).toMatchObject({
    action: "signed_in",
    detail: "As admin, by single sign-on",
  });
});

test("it returns only to a page of the console", () => {
  const elsewhere = ["https://example.org/admin", "//example.org/admin", "/\\example.org/admin"];
  const others = [
    "/admin/../mail/x",
    "/administrator",
    "/admin/api/reports/finance.csv",
    "/admin/SSO",
  ];
  for (const asked of [
    ...elsewhere,
    ...others,
    "http://",
    ["/admin/x"],
    `/admin/${"x".repeat(1000)}`,
  ])
    expect(returnPath(asked), String(asked)).toBe("/admin");
});

test("groups give roles, the strongest counts, and a list still does", async () => {
  const roles = [
    (await arrive("a", verified("a@example.com", "Payables", "Travel Admins"))).role,
    (await arrive("b", verified("b@example.com", "Audit"))).role,
    (await arrive("c", { ...verified("c@example.com"), groups: "Payables" })).role,
    (await arrive("d", verified("d@example.com", "Travel", "audit"))).role,
    (await arrive("ada", verified(ADMIN, "Payables"))).role,
  ];

  expect(roles).toEqual(["admin", "auditor", "finance", undefined, "admin"]);
});

test("a group's role ends with the session or the setting, and gives no link", async () => {
  const claims = verified("gil@example.com", "IT");
  const [first, second] = [await arrive("gil", claims), await arrive("gil", claims)];
  const gil = (await personByEmail(office.engine.db, [claims.email]))!;
  expect(await linkInChat(accessWith(GROUPS), gil, "open")).toMatchObject({ signsIn: false });

  restart({});
  expect(await first.session()).toBeNull();
  restart();
  expect(await second.session()).toMatchObject({ role: "admin" });
  await office.skip(12 * HOUR);
  expect(await second.session()).toBeNull();
  expect((await arrive("gil", verified(claims.email))).refusal).toMatch(/^403 .*has no role/);
});

test("someone with no role is told what to ask for, and nothing is kept of them", async () => {
  const email = "<b>$&nobody</b>@example.com";
  const { refusal, link, browser } = await arrive("nobody", { email, email_verified: true });

  expect(refusal).toContain(`403 You signed in as ${email}, which has no role`);
  expect(refusal).toMatch(/ask IT to add you.*no "groups" claim was sent/);
  expect((await browser.open(link, "/auth")).url).toContain("prompt=login");
  expect((await office.dump()) + JSON.stringify(office.log.lines)).not.toContain("nobody");
  okta.state.subject = null;
  expect((await newBrowser().open(START)).refusal).toMatch(/^403 .*assign Wayleave to you/);
});

test("an address that is not verified gives nobody's rights, unless IT vouches for a claim", async () => {
  for (const doubt of [{}, { email_verified: false }, { email_verified: "false" }]) {
    const claims = { email: ADMIN, preferred_username: ADMIN, groups: ["Audit"], ...doubt };
    const { refusal, role } = await arrive("eve", claims);
    expect([refusal, role]).toEqual([expect.stringMatching(/^403 .*verified email/), undefined]);
  }
  const reading = { groupsClaim: "groups", trustedEmailClaim: null };
  expect(assertedIn(reading, { email: ADMIN }, { email_verified: true }).email).toBeNull();
  expect(assertedIn(reading, verified("\u212Aim@example.com")).email).not.toBe("kim@example.com");

  restart({ WAYLEAVE_OIDC_TRUSTED_EMAIL_CLAIM: "preferred_username" });
  const eve = { ...verified(ADMIN), preferred_username: "eve@example.com" };
  expect((await arrive("eve", eve)).role).toBeUndefined();
  expect((await arrive("ada", { preferred_username: ADMIN })).role).toBe("admin");
});

test("an account stays one person's, whatever address it or another takes", async () => {
  await arrive("fay", verified("fay@example.com", "Payables"));
  const renamed = await arrive("fay", verified(ADMIN, "Payables"));
  expect(await renamed.session()).toMatchObject({ email: "fay@example.com", role: "finance" });

  const ada = await arrive("ada", verified(ADMIN));
  expect((await arrive("new", verified(ADMIN))).refusal).toMatch(/^403 .*admin unlink ada@/);

  await unlink(office.context, { email: ADMIN.toUpperCase() });
  expect(await ada.session()).toBeNull();
  expect((await arrive("new", verified(ADMIN))).role).toBe("admin");
  await expect(unlink(office.context, { email: "x@example.com" })).rejects.toThrow(/tied to no/);
});

test("an account follows its owner's early record into the directory, and goes when they are erased", async () => {
  const { db } = office.engine;
  const claims = verified("early@example.com", "Audit");
  await arrive("early-subject", claims);
  // As an import leaves a record that it has merged
  await db.person.update({ where: { email: claims.email }, data: { email: "former.invalid" } });
  const person = await db.person.create({
    data: {
      id: "e",
      name: "E",
      email: "e@example.com",
      aliases: [claims.email],
      inDirectory: true,
    },
  });

  const { session } = await arrive("early-subject", claims);

  expect(await session()).toMatchObject({ email: "e@example.com" });
  expect((await ownData(office.context, person)).ssoAccounts).toMatchObject([
    { subject: "early-subject" },
  ]);
  await erasePerson(office.context, person.email);
  expect(await session()).toBeNull();
  expect(await office.dump()).not.toContain("early-subject");
});

test("a leaver is out at once, and neither they nor a guest can sign in", async () => {
  await office.hire("Sam Stayer");
  const lee = await office.hire("Lee Leaver");
  const { session, role } = await arrive("lee", verified(lee.email, "IT"));
  expect(role).toBe("admin");

  await office.dismiss(lee);

  expect(await session()).toBeNull();
  const again = await arrive("lee", verified("another@example.com", "IT"));
  expect(again.refusal).toMatch(/^403 .*having left/);
  const guest = { id: "guest", name: "Jo", email: "jo@example.org", sponsorId: "someone" };
  await office.engine.db.person.create({ data: guest });
  expect((await arrive("jo", verified(guest.email, "IT"))).refusal).toMatch(/^403 .*guests cannot/);
});

test("an admin by group settles a trip in their own name, and cannot import themselves away", async () => {
  const [ana, gus] = [await office.hire("Ana Silva"), await office.hire("Gus Group")];
  const id = await failToCancel(office, ana);
  const { browser, session } = await arrive("gus", verified(gus.email, "IT"));
  const headers = { Cookie: browser.cookie(), "X-CSRF-Token": (await session())!.csrfToken };
  const post = (path: string, body: string) =>
    fetch(`${front.url}/admin/api${path}`, {
      method: "POST",
      headers: { ...headers, "Content-Type": "application/json" },
      body,
    }).then((response) => response.text());

  expect(await post(`/trips/${id}/settle`, '{"how":"refund","amount":"100"}')).toBe("{}");

  expect(JSON.stringify((await office.tripOf(ana)).story)).toContain("Gus Group");
  const file = `email,name,manager\n${ana.email},Ana Silva,\n${ADMIN},Ada,`;
  expect(await post("/people/import", file)).toContain(`lock you (${gus.email}) out`);
});

describe("the way back from the provider", () => {
  async function untilCallback(browser = newBrowser()) {
    okta.expects("ada", verified(ADMIN));
    return { browser, url: (await browser.open(START, "/callback")).url };
  }

  test("works once, in the browser that set out, on any replica, and beside another tab", async () => {
    const { browser, url } = await untilCallback();
    const otherTab = await untilCallback(browser);
    const copy = newBrowser();
    for (const [name, value] of browser.jar) copy.jar.set(name, value);
    const stranger = (await untilCallback()).browser;
    restart();

    expect((await stranger.open(url)).refusal).toMatch(/^400 .*another browser/);
    expect((await browser.open(url)).status).toBe(200);
    expect((await browser.open(otherTab.url)).status).toBe(200);
    expect((await copy.open(url)).refusal).toMatch(/^400 .*already used/);
    expect([...browser.jar.keys()].filter((name) => name.startsWith("wayleave"))).toEqual([
      "wayleave_session",
    ]);
  });

  test("is refused when late, with another's code, or with another nonce", async () => {
    const [late, mine, theirs] = [
      await untilCallback(),
      await untilCallback(),
      await untilCallback(),
    ];
    const swapped = new URL(mine.url);
    swapped.searchParams.set("code", new URL(theirs.url).searchParams.get("code")!);
    expect((await mine.browser.open(swapped.href)).status).toBe(400);

    const browser = newBrowser();
    const { url } = await browser.open(START, "/auth");
    expect((await browser.open(url.replace("nonce=", "nonce=x"))).refusal).toMatch(/^502 .*CLAIM/);

    await office.skip(HOUR / 4);
    expect((await late.browser.open(late.url)).status).toBe(400);
  });

  test("is refused if the provider's keys did not sign the ID token", async () => {
    okta.state.intercept = ({ url }, response) =>
      url === "/jwks" &&
      Boolean(response.setHeader("Content-Type", "application/json").end('{"keys":[]}'));

    expect(await arrive("ada", verified(ADMIN))).toMatchObject({ status: 502, role: undefined });
  });

  test("works after a stranger's failures from the same address", async () => {
    const statuses: number[] = [];
    await withClockStopped(async () => {
      for (let nth = 0; nth < 11; nth++)
        statuses.push((await newBrowser().open(`${START}/callback?state=${nth}&code=x`)).status);
    });

    expect(statuses).toEqual([...Array<number>(10).fill(400), 429]);
    expect((await arrive("ada", verified(ADMIN))).role).toBe("admin");
  });

  test("works with a provider that wants the secret in a header", async () => {
    okta.state.intercept = ({ url, headers }, response) =>
      url === "/token" &&
      !headers.authorization &&
      Boolean(
        response
          .writeHead(401, { "Content-Type": "application/json" })
          .end('{"error":"invalid_client"}'),
      );

    expect((await arrive("ada", verified(ADMIN))).role).toBe("admin");
  });
});

test("while the provider is down the page says so and links work, and it needs no restart", async () => {
  okta.state.intercept = ({ socket }) => Boolean(socket.destroy());

  expect((await arrive("ada", verified(ADMIN))).refusal).toMatch(/^502 Single sign-on is not work/);
  expect((await useLink(front.url, await linkOf(office))).status).toBe(200);

  okta.state.intercept = null;
  expect((await arrive("ada", verified(ADMIN))).role).toBe("admin");
});

test("both cookies are Secure when the console's address is https", async () => {
  restart({ WAYLEAVE_ADMIN_URL: "HTTPS://travel.example.com" });
  const begun = await fetch(START, { redirect: "manual" });

  for (const { headers } of [begun, await useLink(front.url, await linkOf(office))])
    expect(headers.get("Set-Cookie")).toMatch(/HttpOnly; Secure; SameSite=Lax$/);
});

test("when it is required, chat gives only the console's address, and the server still gives links", async () => {
  const { buttons } = await ask(office.admin, "console", /with your work account/);

  expect(buttons.map(({ url }) => url)).toEqual([`${front.url}/admin`]);
  expect(await (await signIn(office)).get("/session")).toMatchObject({ role: "admin" });
});

describe("with Entra's claims", () => {
  const tid = "aaaabbbb-0000-cccc-1111-dddd2222eeee";
  const member = (email: string, more = {}) => ({ tid, email, xms_edov: true, ...more });

  test("a role comes from a group's object id or an app role, with no scope for either", async () => {
    const id = "0760b6cf-170e-4a14-91b3-4b78e0739963";
    restart({ ...entra.env, WAYLEAVE_OIDC_FINANCE_GROUPS: id });
    expect((await newBrowser().open(START, "/auth")).url).not.toContain("groups");
    const ownTenant = { groups: [id], idp: `https://sts.windows.net/${tid}/`, acct: 0 };
    expect((await arrive("m", member("m@example.com", ownTenant), entra)).role).toBe("finance");

    restart({ ...entra.env, ...GROUPS, WAYLEAVE_OIDC_GROUPS_CLAIM: "roles" });
    const claims = member("n@example.com", { roles: ["Audit"], groups: ["IT"] });
    expect((await arrive("n", claims, entra)).role).toBe("auditor");
  });

  test.each([
    [{ xms_edov: undefined }, /verified email/],
    [{ xms_edov: false }, /verified email/],
    [{ email: undefined, preferred_username: ADMIN }, /verified email/],
    [{ acct: 1 }, /guests cannot/],
    [{ idp: "live.com" }, /guests cannot/],
  ])("%j is refused", async (more, why) => {
    restart(entra.env);
    expect((await arrive("x", member(ADMIN, more), entra)).refusal).toMatch(why);
  });

  test("too many groups are told from none", () => {
    const overage = member(ADMIN, { _claim_names: { groups: "src1" } });
    const read = (groupsClaim: string) =>
      assertedIn({ groupsClaim, trustedEmailClaim: null }, overage);
    expect(read("groups")).toMatchObject({ groups: null, hasTooManyGroups: true });
    expect(read("roles").hasTooManyGroups).toBe(false);
  });
});

test("the doctor names the redirect address, and finds a wrong secret or issuer", async () => {
  const check = (env: Record<string, string>, admins = [ADMIN]) => {
    const settings = readConsoleSettings({ ...okta.env, ...env });
    return checkSso(settings.sso!, { admins, console: settings });
  };

  expect(await check({})).toMatchObject({
    ok: true,
    detail: expect.stringContaining(`${START}/callback`),
  });
  expect((await check({ WAYLEAVE_OIDC_CLIENT_SECRET: "wrong" })).fix).toMatch(/_CLIENT_SECRET/);
  expect((await check({ WAYLEAVE_OIDC_ISSUER: `${okta.url}/x` })).fix).toMatch(/_ISSUER/);
  const otherName = okta.url.replace("127.0.0.1", "localhost");
  expect((await check({ WAYLEAVE_OIDC_ISSUER: otherName })).fix).toMatch(/another address/);
  expect((await check({}, [])).detail).toMatch(/nobody has a role/);
});

test.each([
  ["ISSUER", "http://login.example.com", /_ISSUER is not valid.*Plain http/],
  ["ISSUER", "example.okta.com", /_ISSUER is not valid/],
  ["ISSUER", "https://login.microsoftonline.com/common/v2.0", /outside your company/],
  ["ISSUER", "https://login.microsoftonline.us/Organizations/v2.0", /outside your company/],
  ["ISSUER", "", /_ISSUER is not set/],
  ["CLIENT_SECRET", "", /_CLIENT_SECRET is not set/],
  ["REQUIRED", "yes", /Use "on" or "off"/],
])("%s=%s stops the start", (name, value, message) => {
  const env = { ...okta.env, [`WAYLEAVE_OIDC_${name}`]: value };
  expect(() => readConsoleSettings(env)).toThrow(message);
});
