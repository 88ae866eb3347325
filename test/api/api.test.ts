import { Validator } from "@seriousme/openapi-schema-validator";
import { beforeAll, describe, expect, test } from "vitest";
import {
  listedPersonSchema,
  listPeople,
  type ListedPerson,
} from "../../src/admin/directory/listed.js";
import type { ExportedTransaction } from "../../src/admin/finance/transaction-shape.js";
import { transactionsFile } from "../../src/admin/finance/transactions-file.js";
import type { TripReport, TripSummary } from "../../src/admin/reports/trip-shapes.js";
import { listTrips } from "../../src/admin/reports/trips.js";
import { checkTokens } from "../../src/app/doctor/integrations/tokens.js";
import { verifyExport } from "../../src/audit/verify.js";
import type { Activity } from "../../src/console/overview.js";
import { ALL_TIME } from "../../src/store/transactions/period.js";
import { signIn } from "../console/visitor.js";
import { book, FLIGHT_AND_HOTEL, REASON, requestException } from "../support/journeys.js";
import { ADMIN, HOUR, useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";
import { clientOf, type Client, type Listed } from "./client.js";

type Approval = { tripId: string; traveller: string; waitingFor: string[] };

const office = useOffice();
let reader: Client;
let writer: Client;

beforeAll(async () => {
  reader = await clientOf(office, "warehouse", "read");
  writer = await clientOf(office, "HR system", "write");
});

async function latestActivity(count: number): Promise<string[]> {
  const { actions } = await (await signIn(office)).get<Activity>("/activity");
  return actions.slice(1, 1 + count).map(({ name, action }) => `${name} ${action}`);
}

async function waitingTeam() {
  const { ana, max } = await office.team("slack", "slack");
  const lena = await office.hire("Lena Park");
  await requestException(ana);
  return { ana, max, lena, id: (await office.tripOf(ana)).id };
}

async function approversOf(id: string): Promise<string[]> {
  await office.settled();
  return (await reader.get<TripReport>(`/trips/${id}`)).waitingFor;
}

describe("reading", () => {
  let [ana, bea] = [] as ChatPerson[] as [ChatPerson, ChatPerson];
  const bookOne = async () => {
    await book(await office.hire("Nina New"));
    await office.settled();
  };

  beforeAll(async () => {
    [ana, bea] = [await office.hire("Ana Silva"), await office.hire("Bea Costa")];
    await book(ana, FLIGHT_AND_HOTEL);
    await office.skip(HOUR);
    await book(bea);
    await bookOne();
  });

  test("trips are as `trips list` prints them, each once, though their times tie and more arrive", async () => {
    const { db } = office.engine;
    const tied = await db.trip.findMany({ orderBy: { createdAt: "desc" }, take: 2 });
    await db.trip.update({ where: { id: tied[0]!.id }, data: { createdAt: tied[1]!.createdAt } });
    const before = await listTrips(db, {});

    expect(await reader.all("/trips?limit=1", bookOne)).toEqual(before);
    expect(await reader.get(`/trips?limit=${before.length + 1}`)).toMatchObject({ next: null });
  });

  test("trips are filtered by status, traveller and time", async () => {
    const travellers = async (query: string) =>
      (await reader.all<TripSummary>(`/trips?limit=1&${query}`)).map(({ traveller }) => traveller);
    const { createdAt } = await office.tripOf(bea);

    expect(await travellers(`traveller=${ana.email.toUpperCase()}`)).toEqual([ana.email]);
    expect(await travellers("traveller=nobody@example.com")).toEqual([]);
    expect(await travellers("status=declined")).toEqual([]);
    expect(await travellers("status=booked&createdSince=2027-02-01")).toContain(ana.email);
    expect(await travellers(`createdSince=${createdAt}`)).toContain(bea.email);
    expect(await travellers(`updatedSince=${createdAt}`)).not.toContain(ana.email);

    await ana.click(/^Cancel booking/);
    await ana.click(/^Confirm cancellation/);
    await office.settled();

    expect(await travellers(`updatedSince=${createdAt}`)).toContain(ana.email);
    expect(await travellers(`createdSince=${createdAt}`)).not.toContain(ana.email);
  });

  test("`next` works as a link and as a cursor, and keeps the filters", async () => {
    const { next } = await reader.get<Listed<TripSummary>>("/trips?status=booked&limit=1");
    const second = await reader.get<Listed<TripSummary>>(next!);

    expect(second.data).toMatchObject([{ status: "booked" }]);
    for (const cursor of [next!, encodeURIComponent(next!), next!.split("=")[1]]) {
      expect(await reader.get(`/trips?cursor=${cursor}`)).toEqual(second);
      expect(await reader.get(`/trips?status=booked&limit=1&cursor=${cursor}`)).toEqual(second);
    }
    expect(await reader.refusal("GET", `${next}&status=expired`)).toMatch(
      /^400 bad_input: status is not as it was on the first page/,
    );
    expect(await reader.refusal("GET", next!.replace("trips", "approvals"))).toMatch(
      /^400 bad_input: cursor: This list did not give it/,
    );
  });

  test("transactions are as `report transactions` prints them, and leave the sandbox out unless asked", async () => {
    const count = async (query: string) => (await reader.all(`/transactions?${query}`)).length;

    const paged = await reader.all<ExportedTransaction>(
      "/transactions?includeSandbox=true&limit=2",
      bookOne,
    );

    let printed = "";
    for await (const part of (await transactionsFile(office.engine, ALL_TIME, "json")).text)
      printed += part;
    expect(paged.length).toBeGreaterThan(4);
    expect(paged).toEqual(JSON.parse(printed));
    expect(await count("")).toBe(0);
    expect(await count("includeSandbox=true&from=2027-02-01&to=2027-02-01")).toBe(paged.length);
    expect(await count("includeSandbox=true&from=2027-02-02")).toBe(0);
    expect(await count("includeSandbox=true&to=2027-01-31")).toBe(0);
  });

  test("people are as `people list` prints them, with no birth date or phone", async () => {
    const leaver = await office.hire("Lee Leaver", { manager: ana });
    await office.dismiss(leaver);
    const before = await listPeople(office.context, { all: false });

    const paged = await reader.all<ListedPerson>("/people?limit=2", () => office.hire("Aaron Ng"));

    expect(paged).toEqual(before);
    const everyone = await reader.all<ListedPerson>("/people?all=true");
    expect(everyone).toEqual(await listPeople(office.context, { all: true }));
    expect(JSON.stringify(everyone)).not.toMatch(/1988-04-17|3125550142/);
    const one = await reader.get<ListedPerson>(`/people/${leaver.email.toUpperCase()}`);
    expect(one).toMatchObject({ name: "Lee Leaver", active: false });
    expect(await reader.get(`/people/${one.id}`)).toEqual(listedPersonSchema.parse(one));
  });

  test("a damaged trip is listed in its place, and can still be exported", async () => {
    const dan = await office.hire("Dan Damaged");
    await book(dan);
    const { id } = await office.tripOf(dan);
    await office.engine.db.trip.update({ where: { id }, data: { effects: "broken" } });

    expect(await reader.all(`/trips?status=booked&traveller=${dan.email}`)).toEqual([]);
    expect(await reader.all(`/trips?traveller=${dan.email}`)).toMatchObject([
      { id, status: "needs_attention", state: "damaged" },
    ]);
    expect(await reader.refusal("GET", `/trips/${id}`)).toMatch(/^409 trip_damaged/);
    expect(await reader.get(`/trips/${id}/audit`)).toMatchObject({ final: null });
  });
});

describe("writing", () => {
  test("approvals say who waits for whom, and never why", async () => {
    const [first, second] = [await waitingTeam(), await waitingTeam()];

    const listed = await reader.all<Approval>("/approvals?limit=1");

    for (const { id, ana, max } of [first, second]) {
      expect(listed.filter(({ tripId }) => tripId === id)).toMatchObject([
        { traveller: ana.email, waitingFor: [max.email] },
      ]);
    }
    const theirs = await reader.all(`/approvals?approver=${second.max.email}`);
    expect(theirs).toMatchObject([{ tripId: second.id }]);
    expect(await reader.get(`/trips/${first.id.toLowerCase()}`)).toEqual(
      await office.tripOf(first.ana),
    );
    const rest = [await reader.all("/trips"), await reader.get(`/trips/${first.id}`)];
    expect(JSON.stringify([listed, rest])).not.toContain(REASON);
  });

  test("a reassignment is told and recorded as the token's, and never as a person's", async () => {
    const { ana, max, lena, id } = await waitingTeam();
    const move = (fields: object) =>
      writer.refusal("POST", `/approvals/${id}/reassign`, { from: max.email, ...fields });
    expect(await move({ to: ana.email })).toMatch(/^409 .* Ana Silva is travelling on this trip/);
    expect(await move({ to: "nobody@example.com" })).toMatch(/^409 .* Nobody in the directory/);
    expect(await move({ to: lena.email, approvalId: 7 })).toMatch(/^409 .* has moved on/);

    const moved = await writer.ok("POST", `/approvals/${id}/reassign`, {
      from: max.email,
      to: lena.email,
    });

    expect(moved).toEqual({ tripId: id, waitingFor: [lena.email] });
    expect(await move({ to: lena.email })).toMatch(/^409 .* does not wait for the person in/);
    const told = "One of the company's systems moved this on from Max Oduya.";
    for (const person of [ana, max, lena]) await person.waitFor(told);
    const line = 'API token "HR system" moved the request from Max Oduya to Lena Park.';
    expect(JSON.stringify(await office.auditOf(ana))).toContain(JSON.stringify(line).slice(1, -1));
    expect((await office.tripOf(ana)).story.map((step) => step.line)).toContain(line);
    expect(JSON.stringify([ana, max, lena].map((it) => it.messages()))).not.toContain("An admin");

    await lena.click(/^Approve$/);
    expect((await office.tripOf(ana)).status).toBe("booked");
    expect(verifyExport(await reader.get(`/trips/${id}/audit`))).toMatchObject({ ok: true });
    expect(await latestActivity(2)).toEqual([
      'API token "warehouse" exported_trip',
      'API token "HR system" reassigned',
    ]);
  });

  test("a new manager takes the waiting request, and sending it twice changes nothing more", async () => {
    const { ana, lena, id } = await waitingTeam();
    const change = { manager: lena.email, department: "Sales" };

    const edited = await writer.ok("PATCH", `/people/${ana.email}`, change);

    expect(edited).toMatchObject({ ...change, name: "Ana Silva" });
    expect(await writer.ok("PATCH", `/people/${ana.email}`, change)).toEqual(edited);
    expect(await approversOf(id)).toEqual([lena.email]);
    const [latest, earlier] = await latestActivity(2);
    expect(latest).toBe('API token "HR system" edited_person');
    expect(earlier).not.toBe(latest);
  });

  test("a token cannot make anyone an admin, an approver by group, or their own approver", async () => {
    const { ana, max } = await office.team("slack", "slack");
    // Signing in makes the admin a person who is outside the directory.
    await signIn(office);
    const before = await reader.all("/people?all=true");

    for (const change of [
      { email: ADMIN },
      { aliases: [ADMIN] },
      { aliases: [ana.email], department: "Sales" },
      { groups: ["Finance"] },
      { active: false },
    ]) {
      expect(await writer.refusal("PATCH", `/people/${max.email}`, change)).toMatch(
        /^400 bad_input: This route has no field "\w+". It takes: name, manager,/,
      );
    }
    expect(await writer.refusal("PATCH", `/people/${ana.email}`, { manager: ana.email })).toMatch(
      /^409 bad_manager/,
    );
    expect(await writer.refusal("PATCH", `/people/${ADMIN}`, { grade: "A" })).toMatch(
      /^409 not_in_directory/,
    );
    expect(await reader.all("/people?all=true")).toEqual(before);
  });

  test("an absence moves requests to the delegate, and its end brings them back", async () => {
    const { max, lena, id } = await waitingTeam();
    const path = `/people/${max.email}/away`;
    for (const until of ["2027-01-01", "9999-12-31"])
      expect(await writer.refusal("PUT", path, { until })).toMatch(/^400 bad_dates/);
    await writer.ok("PUT", path, { from: "2099-01-01", until: "2099-12-31", delegate: null });

    const saved = await writer.ok("PUT", path, { until: "2027-02-10", delegate: lena.email });

    expect(saved).toMatchObject({ away: { from: "2027-02-01", delegate: lena.email } });
    expect(await reader.get(path)).toEqual(saved);
    expect(await approversOf(id)).toEqual([lena.email]);

    await writer.ok("DELETE", path);

    expect(await reader.get(path)).toEqual({ email: max.email, away: null });
    expect(await approversOf(id)).toEqual([max.email]);
    expect(await latestActivity(2)).toEqual([
      'API token "HR system" marked_back',
      'API token "HR system" marked_away',
    ]);
  });
});

describe("the door", () => {
  const operations = () =>
    Object.entries(reader.file.paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => [method.toUpperCase(), path] as const),
    );

  test("the OpenAPI file is valid, and these are all of its writes", async () => {
    const validator = new Validator();

    expect(await validator.validate(structuredClone(reader.file))).toEqual({ valid: true });
    expect(validator.version).toBe("3.1");
    expect(operations().filter(([method]) => method !== "GET")).toEqual([
      ["POST", "/api/v1/approvals/{tripId}/reassign"],
      ["PATCH", "/api/v1/people/{person}"],
      ["PUT", "/api/v1/people/{person}/away"],
      ["DELETE", "/api/v1/people/{person}/away"],
    ]);
  });

  test("a client that is generated from it gets dates, and amounts of 64 bits", () => {
    const file = JSON.stringify(reader.file);

    expect(file).toContain('"createdAt":{"type":"string","format":"date-time"}');
    expect(file).toContain('"amountMinorUnits":{"type":"integer","format":"int64"}');
    expect(file).not.toMatch(/"date(-time)?","pattern"|9007199254740991/);
  });

  test("every route needs a token of its scope, and a console's session is none", async () => {
    const scim = await clientOf(office, "okta", "scim");
    const { cookie } = await signIn(office);

    for (const [method, template] of operations()) {
      const path = template.replace(/\{\w+\}/, "x");
      const { status } = await fetch(office.url + path, { method, headers: { Cookie: cookie } });
      expect(status, `${method} ${path}`).toBe(401);
      expect(await scim.refusal(method, path)).toMatch(/^403 wrong_scope/);
      if (method !== "GET") expect(await reader.refusal(method, path)).toMatch(/^403 wrong_scope/);
    }
    expect((await writer.send("GET", "/trips")).headers.get("RateLimit-Limit")).toBe("600");
  });

  const forged = (cursor: unknown) => Buffer.from(JSON.stringify(cursor)).toString("base64url");

  test.each<[string, RegExp, unknown?]>([
    ["GET /trips?state=booked", /^400 .*no query parameter "state". It takes: status, traveller,/],
    ["GET /trips?status=Booked", /^400 .*status: Use one of: drafting, choosing,/],
    ["GET /trips?status=booked&status=expired", /^400 .*status is given more than once/],
    ["GET /trips?limit=201", /^400 .*limit: Give a whole number from 1 to 200/],
    ["GET /trips?limit=ten", /^400 .*limit: Give a whole number from 1 to 200/],
    ["GET /trips?traveller=a+b@example.com", /^400 .*traveller: .* write \+ as %2B/],
    ["GET /trips?traveller=a%00@example.com", /^400 .*NUL/],
    ["GET /trips?updatedSince=2027-02-01T09:00", /^400 .*updatedSince: Write a time with its zone/],
    ["GET /trips?createdSince=0000-01-01", /^200/],
    ["GET /trips?cursor=nonsense", /^400 .*cursor: This list did not give it/],
    [`GET /trips?cursor=${forged(["Trip", {}, [9e15, "x"]])}`, /^400 .*cursor:/],
    [`GET /people?cursor=${forged(["Person", {}, "\u0000"])}`, /^400 .*cursor:/],
    [`GET /people?cursor=${forged(["Person", { limit: "9999" }, ""])}`, /^400 .*limit:/],
    ["GET /transactions?from=2027-02-30", /^400 .*from: Write a day that is in the calendar/],
    ["GET /transactions?from=2027-02-02&to=2027-02-01", /^400 .*Swap them/],
    ["GET /transactions?includeSandbox=maybe", /^400 .*includeSandbox: Write true or false/],
    ["GET /trips/WL-NOBODY", /^404 no_such_trip/],
    ["GET /trips/WL-NOBODY/audit", /^404 no_such_trip/],
    ["GET /trips/WL-NOBODY?full=1", /^400 .*It takes none/],
    ["GET /trips/%00", /^400 .*NUL/],
    ["GET /trips/%E0", /^400 .*broken % escape/],
    ["GET /people/nobody@example.com", /^404 no_such_person/],
    ["POST /approvals/WL-1/approve", /^404 no_such_route.*none approves/],
    ["POST /trips", /^405 wrong_method: .* It takes: GET\./],
    ["POST /openapi.json", /^405 wrong_method/],
    ["POST /approvals/WL-1/reassign", /^400 .*from is missing.* to is missing/],
    ["PATCH /people/x", /^400 bad_json/, "{"],
    ["PATCH /people/x", /^400 .*must be a JSON object/, []],
    ["PATCH /people/x", /^400 .*grade must be text, in quotes/, { grade: 7 }],
    ["PATCH /people/x", /^400 .*name cannot be null/, { name: null }],
    ["POST /approvals/WL-1/reassign", /approvalId must be a whole number/, { approvalId: "1" }],
    ["PATCH /people/x", /^400 .*cut in half/, { name: "\ud800" }],
    ["PATCH /people/x", /^413 too_large/, { name: "x".repeat(20_000) }],
  ])("%s is answered with %s", async (request, expected, body) => {
    const [method = "", path = ""] = request.split(" ");

    expect(await writer.refusal(method, path, body)).toMatch(expected);
  });

  test("the doctor names a token that has lain unused", () => {
    const token = { scope: "read", createdAt: "2027-01-01T00:00Z" } as const;
    const used = { ...token, name: "used", lastUsedAt: "2027-05-01T00:00Z" };
    const idle = { ...token, name: "idle", lastUsedAt: null };
    const nowMs = Date.parse("2027-06-01");

    expect(checkTokens([used], nowMs).ok).toBe(true);
    expect(checkTokens([used, idle], nowMs)).toMatchObject({
      ok: false,
      detail: "Unused for 120 days: idle.",
    });
  });
});
