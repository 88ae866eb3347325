import { expect, onTestFinished, test } from "vitest";
import { routes } from "../../src/app/server.js";
import { readServeSettings } from "../../src/app/settings/serve.js";
import type { Wired } from "../../src/app/wiring.js";
import type { Activity, Overview } from "../../src/console/overview.js";
import { consoleRouter } from "../../src/console/router.js";
import { doctorFor } from "../../src/app/doctor/port.js";
import { apiRoutes } from "../../src/console/routes.js";
import { listenOnLoopback } from "../../src/tools/demo/loopback.js";
import { ask, book } from "../support/journeys.js";
import { HOUR, useOffice } from "../support/office.js";
import { withClockStopped } from "../support/stopped-clock.js";
import { AUDITOR, linkOf, signIn, useLink, WITH_AUDITOR } from "./visitor.js";

const office = useOffice(WITH_AUDITOR);

const ROUTES = apiRoutes.stack.flatMap(({ route }) =>
  typeof route?.path === "string" ? { method: route.stack[0]!.method, path: route.path } : [],
);
const WRITES = ROUTES.filter(({ method }) => method !== "get");
const tokenOf = (link: string) => new URL(link).hash.slice(1);
const actions = () => office.engine.db.adminAction.count();

test("every route refuses a stranger, whatever cookie they bring", async () => {
  expect(WRITES).toContainEqual({ method: "post", path: "/buying" });
  const cookies = [
    "",
    "wayleave_session=guess",
    `wayleave_session=${tokenOf(await linkOf(office))}`,
  ];
  const everything = [
    ...ROUTES.map(({ method, path }) => [method, `/admin/api${path}`] as const),
    ...["", "/trips", "/trips/WL-1", "/api/unknown"].map((to) => ["get", `/admin${to}`] as const),
  ];

  for (const [method, path] of everything) {
    for (const Cookie of cookies) {
      const request = { method: method.toUpperCase(), headers: { Cookie } };
      const { status } = await fetch(office.url + path, request);
      expect(status, `${method} ${path}`).toBe(401);
    }
  }
});

test("an auditor can read everything, and every write but signing out refuses them", async () => {
  const ana = await office.hire("Ana Silva");
  await book(ana);
  const { id } = await office.tripOf(ana);
  const person = await office.engine.db.person.findUniqueOrThrow({ where: { email: ana.email } });
  const auditor = await signIn(office, AUDITOR);

  for (const { method, path } of ROUTES) {
    if (method === "delete" && path === "/session") continue;
    const subject = path.startsWith("/people") ? person.id : id;
    const response = await auditor.send(method, path.replace(":id", subject));
    const text = await response.text();
    expect(response.status, `${method} ${path}: ${text}`).toBe(method === "get" ? 200 : 403);
    if (method !== "get") expect(text).toContain("Auditors can only read");
  }

  await auditor.send("delete", "/session");
  expect(await auditor.refusal("get", "/trips")).toBe("401 Sign in first.");
});

test("every write refuses a request without this session's token, or from another site", async () => {
  const [admin, other] = [await signIn(office), await signIn(office)];
  const before = await actions();

  for (const { method, path } of WRITES) {
    for (const headers of [
      { "X-CSRF-Token": "" },
      { "X-CSRF-Token": other.csrfToken },
      { "Sec-Fetch-Site": "cross-site" },
      { "Sec-Fetch-Site": "same-site" },
    ]) {
      const response = await admin.send(method, path, { paused: true }, headers);
      expect(await response.json(), path).toMatchObject({ error: { code: "forged" } });
    }
  }

  expect(await actions()).toBe(before);
});

test("no route fails on input that it cannot use", async () => {
  const admin = await signIn(office);
  const fields = [["q"], ["after", "before", "version", "currency"], ["from", "to", "date"]];
  const queries = ["%00", "%F0%9F", "0000-00-00", "9999-12-31", "'%25_\\"].flatMap((value) =>
    fields.map((names) => `?${names.map((name) => `${name}=${value}`).join("&")}`),
  );

  for (const { method, path } of ROUTES.filter((route) => route.method !== "delete")) {
    const attempts: [string, object?][] = path.includes(":id")
      ? ["%00", "%E0", "WL-NOBODY"].map((id) => [path.replace(":id", id)])
      : method === "get"
        ? queries.map((query) => [path + query])
        : [[], {}, Buffer.from("{"), { yaml: "\u0000", basedOn: "" }].map((body) => [path, body]);
    for (const [to, body] of attempts) {
      const response = await admin.send(method, to, body);
      await response.text();
      expect(response.status, `${method} ${to}`).toBeLessThan(500);
    }
  }
});

test("the bot sends an admin a link in private, even when asked in a channel, and nobody else", async () => {
  const ana = await office.hire("Ana Silva");
  await ask(ana, "console", /admins/);
  expect(ana.messages().flatMap(({ buttons }) => buttons.filter(({ url }) => url))).toEqual([]);

  await office.admin.say("console", { inChannel: true });
  await office.settled();

  const link = office.admin.messages().at(-1)!.buttons[0]!.url!;
  expect(link).toMatch(/^https:\/\/travel\.example\.com\/admin\/sign-in#[\w-]{43}$/);
  const carrying = office.chat.slack.standIn.workspace.messages.filter((message) =>
    JSON.stringify(message).includes(tokenOf(link)),
  );
  expect(carrying.map(({ channel }) => channel)).toEqual([expect.stringMatching(/^D/)]);
  expect((await office.dump()) + JSON.stringify(office.log.lines)).not.toContain(tokenOf(link));
  expect((await useLink(office.url, link)).status).toBe(200);
});

test("a preview does not use a link up, and of two browsers at once only one gets in", async () => {
  const link = await linkOf(office);
  for (const method of ["HEAD", "GET"]) {
    const preview = await fetch(link, { method });
    expect([preview.status, preview.headers.get("Set-Cookie")]).toEqual([200, null]);
  }

  const answers = await Promise.all([useLink(office.url, link), useLink(office.url, link)]);

  expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 401]);
  expect(answers.find(({ ok }) => ok)!.headers.get("Set-Cookie")).toMatch(
    /^wayleave_session=[\w-]{43}; Max-Age=43200; Path=\/admin; .*HttpOnly; Secure; SameSite=Lax$/,
  );
});

test("a link lasts ten minutes, and a session twelve hours", async () => {
  const [early, late, admin] = [await linkOf(office), await linkOf(office), await signIn(office)];

  await office.skip(HOUR / 12);
  expect((await useLink(office.url, early)).status).toBe(200);
  await office.skip(HOUR / 12);
  expect((await useLink(office.url, late)).status).toBe(401);

  await office.skip(11 * HOUR);
  await admin.get("/trips");
  await office.skip(HOUR);
  expect(await admin.refusal("get", "/trips")).toBe("401 Sign in first.");
});

test("an admin who leaves the company or the list is out at once, unused links included", async () => {
  const [leaver, demoted] = [await office.hire("Lee Leaver"), await office.hire("Dee Demoted")];
  office.engine.admins.push(leaver.email, demoted.email);
  const sessions = [await signIn(office, leaver.email), await signIn(office, demoted.email)];
  const link = await linkOf(office, leaver.email);

  await office.dismiss(leaver);
  office.engine.admins.pop();

  for (const session of sessions) expect(await session.refusal("get", "/trips")).toMatch(/^401/);
  expect((await useLink(office.url, link)).status).toBe(401);
  office.engine.admins.pop();
});

test("an auditor whose chat account is closed is out within a minute", async () => {
  const account = { email: AUDITOR, name: "Audrey Auditor" };
  await office.chat.slack.enrol(account).say("help");
  await office.settled();
  const audrey = await signIn(office, AUDITOR);
  onTestFinished(() => void office.chat.slack.enrol(account));

  office.chat.slack.enrol({ ...account, standing: "deactivated" });
  await office.skip(61_000);

  expect(await audrey.refusal("get", "/trips")).toBe("401 Sign in first.");
});

test("pages, answers and refusals all forbid inline script, framing and caching", async () => {
  const { cookie } = await signIn(office);

  for (const path of ["", "/sign-in", "/api/trips", "/api/unknown", "/assets/none.js"]) {
    const { headers } = await fetch(`${office.url}/admin${path}`, { headers: { Cookie: cookie } });
    const policy = headers.get("Content-Security-Policy");
    expect(policy).toMatch(/^default-src 'none'; script-src 'self';.*frame-ancestors 'none'$/);
    expect(policy).not.toMatch(/unsafe|\*|data:/);
    expect(headers.get("Cache-Control")).toBe("no-store");
  }
});

test("what admins do is recorded under their name, and the database keeps it", async () => {
  const admin = await signIn(office);
  await office.admin.say("help");
  await office.settled();

  await admin.post("/buying", { paused: true });
  expect((await admin.get<Overview>("/overview")).buying.paused).toBe(true);
  await admin.post("/buying", { paused: false });
  await (await admin.send("get", "/reports/finance.csv")).text();

  const latest = (await admin.get<Activity>("/activity")).actions.slice(0, 4);
  expect(latest.map(({ name, action }) => `${name} ${action}`)).toEqual([
    "Ada Admin exported_spend",
    "Ada Admin resumed_buying",
    "Ada Admin paused_buying",
    "Ada Admin signed_in",
  ]);
  const { adminAction } = office.engine.db;
  await expect(adminAction.deleteMany()).rejects.toThrow(/append-only/);
  await expect(adminAction.updateMany({ data: { detail: "" } })).rejects.toThrow(/append-only/);
});

/** Eleven failures, each with its own forwarding header. The statuses, in order. */
async function guesses(url: string, forwarded: (nth: number) => string): Promise<number[]> {
  const statuses = [];
  for (let nth = 1; nth <= 11; nth++) {
    const headers = { "X-Forwarded-For": forwarded(nth) };
    statuses.push((await useLink(url, `${url}#guess`, headers)).status);
  }
  return statuses;
}

/** Another replica, which counts for itself. */
async function replica(env: Record<string, string> = {}): Promise<string> {
  const suppliers = { WAYLEAVE_FLIGHTS: "sandbox", WAYLEAVE_HOTELS: "sandbox" };
  const settings = readServeSettings({ ...office.chat.env(), ...suppliers, ...env });
  const { db, nowMs, admins } = office.engine;
  const router = consoleRouter(
    office.engine,
    { ...settings.console, db, nowMs, admins },
    doctorFor(office.context, settings.chat, {}),
  );
  const wired = { routers: [router], trustedProxies: settings.trustedProxies } as Wired;
  const server = await listenOnLoopback(routes(office.context, wired));
  onTestFinished(() => server.close());
  return server.url;
}

const LIMITED = [...Array<number>(10).fill(401), 429];

test("failed sign-ins are limited whatever header they bring, and a good link still works", async () => {
  const url = await replica();

  await withClockStopped(async () => {
    expect(await guesses(url, (nth) => `192.0.2.${nth}`)).toEqual(LIMITED);

    expect((await useLink(url, await linkOf(office))).status).toBe(200);
    const refused = await useLink(url, `${url}#guess`);
    expect([refused.status, refused.headers.has("Retry-After")]).toEqual([429, true]);
  });
});

test("behind a trusted proxy the limit goes by the client that the proxy saw", async () => {
  const url = await replica({ WAYLEAVE_TRUSTED_PROXIES: "loopback, 10.0.0.0/24, fd00::/8" });

  // The client writes the first address, and two proxies add the others
  const forwarded = (nth: number) => `192.0.2.${nth}, 198.51.100.7:${4000 + nth}, 10.0.0.2`;
  await withClockStopped(async () => {
    expect(await guesses(url, forwarded)).toEqual(LIMITED);

    expect(await guesses(url, (nth) => `2001:db8::${nth}`)).toEqual(LIMITED);
  });
  for (const everyone of ["true", "1", "0.0.0.0/0"])
    await expect(replica({ WAYLEAVE_TRUSTED_PROXIES: everyone })).rejects.toThrow(/List addresses/);
});
