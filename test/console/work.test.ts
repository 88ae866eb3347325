// An admin's day: what is stuck, who is waiting, who is where, and what it all cost.
import { parse } from "csv-parse/sync";
import { beforeEach, describe, expect, test } from "vitest";
import type { Activity, Overview } from "../../src/console/overview.js";
import type { Waiting } from "../../src/admin/trips/waiting.js";
import type { Case } from "../../src/console/attention.js";
import type { Checked, PolicyPage } from "../../src/console/policy.js";
import type { Reports } from "../../src/admin/reports/spend.js";
import type { TripList, TripPage } from "../../src/console/trips.js";
import type { Whereabouts } from "../../src/admin/reports/whereabouts.js";
import { erasePerson } from "../../src/admin/privacy/erasure.js";
import { toDecimal } from "../../src/travel/money.js";
import {
  ask,
  book,
  bookOption,
  FLIGHT,
  FLIGHT_AND_HOTEL,
  last,
  REASON,
  requestException,
} from "../support/journeys.js";
import { DATABASE_KINDS } from "../support/database.js";
import { HOUR, useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";
import { failToCancel, loseTrack, signIn, type Visitor } from "./visitor.js";

// The browser's and the demo's tests read the same queries from the embedded database.
const office = useOffice({
  database: DATABASE_KINDS.at(-1),
  env: () => ({ WAYLEAVE_SANDBOX_SEARCH_COST: "0.25" }),
});
let admin: Visitor;
beforeEach(async () => void (admin = await signIn(office)));

const policy = (approval: string, rules = "cabin: { max_cabin: economy }") =>
  `name: Test policy\ncurrency: USD\napproval: { approvers: manager, ${approval} }\nrules:\n  ${rules}`;
const total = (bars: { value: number }[]) => bars.reduce((sum, { value }) => sum + value, 0);
const lastAction = async () => (await admin.get<Activity>("/activity")).actions[0];
const found = async (query: string) =>
  (await admin.get<TripList>(`/trips?${query}`)).trips.map(({ id }) => id);

async function skip(ms: number) {
  await office.skip(ms);
  admin = await signIn(office);
}

async function spendRows(): Promise<Record<string, string>[]> {
  const response = await admin.send("get", "/reports/finance.csv");
  return parse(await response.text(), { columns: true });
}

async function charged(...people: ChatPerson[]) {
  const orders = await Promise.all(people.map(async (one) => (await office.ledgerOf(one)).orders));
  return total(orders.flat().map((order) => ({ value: order.charged.amountMinorUnits })));
}

// First, while these are the only trips.
test("the reports and the CSV agree with the supplier's own ledger", async () => {
  await office.applyPolicy(policy("tolerance: 25%, while_waiting: wait"));
  const { ana, max } = await office.team();
  const [bea, cy] = [await office.hire("Bea Costa"), await office.hire("Cy Young")];
  const department = (person: ChatPerson, name: string) =>
    office.engine.db.person.update({ where: { email: person.email }, data: { department: name } });
  await department(ana, "Sales");
  await department(bea, "Design");

  // Given an exception whose fare rose by a fifth in the two hours that it waited
  await requestException(ana);
  await skip(2 * HOUR);
  const [asked] = await admin.get<Waiting[]>("/approvals");
  await office.sandboxFails("price-rise");
  await max.click(/^Approve$/);
  await office.settled();
  // And a flight and room in policy, and a ticket that was cancelled for airline credit
  await book(bea, "BOS to DEN March 16 to 18, with a hotel");
  await bookOption(cy, await ask(cy, `${FLIGHT}, on Southwest`), /Standard Economy.*Non-refund/);
  await cy.click(/^Confirm/);
  await skip(25 * HOUR);
  await cy.click(/^Cancel booking/);
  await cy.click(/^Confirm cancellation/, { on: await cy.waitFor(/as airline credit/) });
  const credit = Math.round(100 * Number((await office.tripOf(cy)).orders[0]!.credit!.amount));

  const report = await admin.get<Reports>("/reports?from=2027-01&to=2027-02");

  expect(report.spendByMonth).toEqual([
    { name: "2027-01", value: 0 },
    { name: "2027-02", value: await charged(ana, bea, cy) },
  ]);
  const byName = (bars: Reports["spendByRoute"]) =>
    Object.fromEntries(bars.map(({ name, value }) => [name, value]));
  expect(byName(report.spendByDepartment)).toEqual({
    Sales: await charged(ana),
    Design: await charged(bea),
    "No department": await charged(cy),
  });
  expect(byName(report.spendByRoute)).toEqual({
    "ORD-SFO": await charged(ana, cy),
    "BOS-DEN": await charged(bea),
  });
  expect(report).toMatchObject({
    compliance: [{ booked: 0 }, { booked: 2, inPolicy: 1 }],
    exceptionsByRule: [{ name: "cabin", value: 1 }],
    creditByAirline: [{ name: expect.stringContaining("Southwest"), value: credit }],
    flights: 2,
  });
  expect(byName(report.timeToApprove)["1 to 4 hours"]).toBe(1);
  expect(total(report.lostByMonth)).toBe((await charged(ana)) - asked!.total[0]!.amountMinorUnits);
  expect(total(report.lostByMonth)).toBeGreaterThan(0);
  const searches = await office.engine.db.searchRecord.count({ where: { microUsd: { gt: 0 } } });
  expect(searches).toBeGreaterThan(1);
  expect(report.running[1]).toMatchObject({ searchMicroUsd: searches * 250_000, modelMicroUsd: 0 });

  const rows = await spendRows();
  const { orders } = await office.ledgerOf(bea);
  expect(rows.map(({ Type }) => Type)).toEqual([...Array(4).fill("charge"), "credit_given"]);
  for (const { confirmation, charged: amount } of orders) {
    expect(rows.find((row) => row.Confirmation!.endsWith(confirmation))).toMatchObject({
      Traveller: "Bea Costa",
      Charged: toDecimal(amount),
      "In policy": "yes",
    });
  }
  const flown = rows.filter(({ Email }) => Email !== cy.email);
  expect(total(report.co2KgByMonth)).toBe(total(flown.map((row) => ({ value: +row["CO2 kg"]! }))));
  expect(total(report.co2KgByMonth)).toBeGreaterThan(0);
});

describe("needs attention", () => {
  test("a failed undo shows what still exists, and a recorded refund settles it and the spend", async () => {
    const ana = await office.hire("Ana Silva");
    const id = await failToCancel(office, ana);
    const [stuck] = await admin.get<Case[]>("/attention");
    const { confirmation } = stuck!.refundable[0]!;
    expect(stuck).toMatchObject({ id, name: "Ana Silva", why: "undo_failed" });
    const settle = `/trips/${id}/settle`;

    expect(await admin.refusal("post", settle, { how: "refund", amount: "99999" })).toMatch(
      /^409 The refund must be a plain amount/,
    );
    await office.sandboxFails("failed-undo", { on: ["flight.cancel"] });
    await admin.post(settle, { how: "check" });
    expect((await office.tripOf(ana)).status).toBe("needs_attention");
    expect(await lastAction()).toMatchObject({ action: "checked", tripId: id });

    await admin.post(settle, { how: "refund", amount: "100", confirmation });

    expect((await office.tripOf(ana)).status).toBe("cancelled");
    expect(await admin.get("/attention")).toEqual([]);
    expect(await lastAction()).toMatchObject({ action: "settled", tripId: id, detail: "refund" });
    expect((await admin.get<TripPage>(`/trips/${id}`)).charged).toMatchObject([
      { amountMinorUnits: (await charged(ana)) - 100_00 },
    ]);
    expect(await admin.refusal("post", settle, { how: "check" })).toMatch(
      /does not need attention/,
    );
  });

  test("an unknown outcome gives the reference to ask about, and the order that is found is attached", async () => {
    const ana = await office.hire("Ana Silva");
    const id = await loseTrack(office, ana);
    const [order] = (await office.ledgerOf(ana)).orders;
    expect(await admin.get("/attention")).toMatchObject([
      { id, why: "unknown_outcome", call: { reference: order!.reference } },
    ]);

    await admin.post(`/trips/${id}/settle`, { how: "attach", orderId: order!.id });

    expect((await office.tripOf(ana)).status).toBe("booked");
    expect((await office.ledgerOf(ana)).tickets).toHaveLength(1);
  });

  test("a trip that is damaged beyond repair is listed as stuck everywhere, with its timeline", async () => {
    const { ana } = await office.team();
    await requestException(ana);
    await skip(1000);
    const { id } = await office.tripOf(ana);
    const where = { id };
    const { trip: rows } = office.engine.db;
    const { auditHead } = await rows.findUniqueOrThrow({ where });
    await rows.update({ where, data: { snapshot: {}, auditHead: "0".repeat(64) } });

    const page = await admin.get<TripPage>(`/trips/${id}`);

    expect(page).toMatchObject({ status: "needs_attention", audit: { intact: false } });
    expect(JSON.stringify(page.timeline)).toContain(REASON);
    expect(await admin.get("/attention")).toMatchObject([{ id, why: "unreadable" }]);
    expect(await found("status=needs_attention")).toEqual([id]);
    expect(await admin.get<Overview>("/overview")).toMatchObject({ attention: 1, approvals: 0 });

    await rows.update({ where, data: { auditHead } });
    expect((await admin.get<TripPage>(`/trips/${id}`)).status).toBe("awaiting_approval");
    await ana.click(/^Cancel/);
    await ana.click(/^Confirm cancelling/);
  });
});

test("requests wait by deadline, and one that is reassigned is decided by its new holder alone", async () => {
  const { ana, max } = await office.team();
  const [bea, lena] = [
    await office.hire("Bea Costa", { manager: max }),
    await office.hire("Lena Park"),
  ];
  await office.applyPolicy(policy("within_hours: 72, while_waiting: wait"));
  await requestException(bea);
  await office.settled();
  await office.applyPolicy(policy("within_hours: 4"));
  await requestException(ana);
  const card = await max.waitFor(/Ana Silva asks/);
  const waiting = await admin.get<Waiting[]>("/approvals");
  expect(waiting.map(({ traveller }) => traveller)).toEqual([ana.email, bea.email]);
  const { id, approvalId, holders, deadline } = waiting[0]!;
  const handTo = (to: string) =>
    admin.refusal("post", `/trips/${id}/reassign`, { approvalId, from: holders[0]!.id, to });

  expect(await handTo(ana.email)).toMatch(/^409 Ana Silva is travelling on this trip/);
  expect(await handTo(max.email)).toMatch(/^409 .*already an approver/);
  expect(await handTo("nobody@example.com")).toMatch(/^409 Nobody/);
  expect(await handTo(lena.email.toUpperCase())).toMatch(/^200/);
  expect(await handTo(bea.email)).toMatch(/^409 This request has moved on/);

  await office.admin.say("help");
  await office.settled();
  expect(await lastAction()).toMatchObject({ action: "reassigned", tripId: id });
  expect((await admin.get<Waiting[]>("/approvals"))[0]).toMatchObject({
    deadline,
    holders: [{ name: "Lena Park" }],
  });
  expect(ana.transcript()).toContain("Lena Park");
  await max.click(/^Approve$/, { on: card });
  expect((await office.tripOf(ana)).status).toBe("awaiting_approval");
  await lena.click(/^Approve$/);
  expect((await office.tripOf(ana)).status).toBe("booked");
  expect(JSON.stringify((await admin.get<TripPage>(`/trips/${id}`)).timeline)).toMatch(
    /Red-eye[^]*Ada Admin moved the request from Max Oduya to Lena Park/,
  );
  await bea.click(/^Cancel/);
  await bea.click(/^Confirm cancelling/);
});

test("a trip is found by name, city, code, status and date, and exported", async () => {
  const zoe = await office.hire("Zoë O'Néill");
  await book(zoe, "SEA to MIA April 20 to 22, no hotel");
  const { id, orders } = await office.tripOf(zoe);

  for (const q of ["zoë", "zoe neill", "O'NÉILL miami", "SEA", id, orders[0]!.confirmation])
    expect(await found(`q=${encodeURIComponent(q)}`), q).toEqual([id]);
  expect(await found("status=booked&from=2027-04-20&to=2027-04-20")).toEqual([id]);
  for (const query of ["q=zoe+denver", "q=%25", "q=zoe&only=exceptions", "q=zoe&status=expired"])
    expect(await found(query), query).toEqual([]);
  const [newest, ...older] = await found("");
  expect([newest, await found(`after=${id}`)]).toEqual([id, older]);

  const file = await admin.get<{ records: unknown[] }>(`/trips/${id.toLowerCase()}/export`);
  expect(file.records.length).toBe((await admin.get<TripPage>(`/trips/${id}`)).audit.records);
  expect(await lastAction()).toMatchObject({ action: "exported_trip", tripId: id });
});

test("a stay booked elsewhere is in who is where and in the spend, and none of it is a formula", async () => {
  const eve = await office.hire("Eve Évora");
  const hotel = '=HYPERLINK("x");@SUM(A1)';
  const before = total((await admin.get<Reports>("/reports")).spendByMonth);
  await eve.say("record a booking");
  await eve.click(/Record a hotel/, {
    values: { to: "Lisbon", depart: "2027-01-20", back: "2027-01-22", hotel, total: "240" },
  });
  const { id } = await office.tripOf(eve);
  const on = async (date: string) =>
    (await admin.get<Whereabouts>(`/whereabouts?date=${date}`)).travellers;

  expect(await on("2027-01-21")).toMatchObject([
    { name: "Eve Évora", city: "Lisbon", country: "Portugal", hotel, selfReported: true },
  ]);
  expect([await on("2027-01-19"), await on("2027-01-23")]).toEqual([[], []]);
  expect(await found("only=self_reported")).toEqual([id]);
  expect(await found("q=Lisboa")).toEqual([id]);
  expect(total((await admin.get<Reports>("/reports")).spendByMonth)).toBe(before + 240_00);

  const response = await admin.send("get", "/reports/finance.csv");
  const file = Buffer.from(await response.arrayBuffer()).toString();
  expect(response.headers.get("Content-Disposition")).toMatch(
    /^attachment; filename="?wayleave-.*\.csv/,
  );
  expect(file).toMatch(/^\uFEFFBought on,[^]*Eve Évora[^]*HYPERLINK[^]*,240\.00,[^]*\r\n$/);
  // Whichever list separator the reader's Excel has
  for (const cell of file.split(/[,;\n]/)) expect(cell).not.toMatch(/^(?!-[\d.]+$)[\s"]*[=+\-@]/);

  expect((await erasePerson(office.context, eve.email, { dryRun: false })).kind).toBe("erased");
  for (const path of ["/trips", `/trips/${id}`, "/whereabouts?date=2027-01-21", "/people"])
    expect(JSON.stringify(await admin.get(path)), path).not.toMatch(/Évora|eve\d+@/);
  expect(JSON.stringify(await spendRows())).not.toMatch(/Évora|eve\d+@/);
});

test("once the suppliers are real, a trial's bookings are in no report, and place nobody anywhere", async () => {
  const tia = await office.hire("Tia Trial");
  await book(tia);
  await office.settled();
  const admin = await signIn(office);
  const seen = async () => ({
    flights: (await admin.get<Reports>("/reports")).flights > 0,
    csv: (await (await admin.send("get", "/reports/finance.csv")).text()).includes(tia.email),
    whereabouts: JSON.stringify(await admin.get("/whereabouts?date=2027-03-11")).includes(
      tia.email,
    ),
  });
  expect(await seen()).toEqual({ flights: true, csv: true, whereabouts: true });

  const flights = office.engine.suppliers.flights.map((one) => ({
    ...one,
    capabilities: { ...one.capabilities, real: true },
  }));
  office.engine.suppliers = { flights, hotels: [] };

  expect(await seen()).toEqual({ flights: false, csv: false, whereabouts: false });
});

test("when an airline cancels, an admin lists the disrupted and everyone else at that airport", async () => {
  const [ana, bea, cy] = [
    await office.hire("Ana Silva"),
    await office.hire("Bea Costa"),
    await office.hire("Cy Young"),
  ];
  const day = new Date(office.nowMs() + 48 * HOUR).toISOString().slice(0, 10);
  await bookOption(ana, await ask(ana, `ORD to SFO ${day}`), /1 stop in[^]*Standard Economy/);
  await ana.click(/^Confirm/);
  const { confirmation } = (await office.ledgerOf(ana)).orders[0]!;
  const via = /1 stop in (\w+)/.exec(ana.messages()[0]!.text)![1];
  await book(bea, `BOS to ${via} ${day}`);
  await book(cy, `LHR to CDG ${day}`);
  await office.settled();

  await office.disrupt({ confirmation, kind: "cancel", slice: 0, segment: 1 });
  await skip(7 * HOUR);

  const search = (q: string) => admin.get<Whereabouts>(`/whereabouts?date=${day}&q=${q}`);
  const { travellers, disrupted } = await search(via!);
  expect(disrupted.map(({ traveller }) => traveller)).toEqual([ana.email]);
  expect(travellers.map(({ name }) => name).toSorted()).toEqual(["Ana Silva", "Bea Costa"]);
  expect((await search("france")).travellers).toMatchObject([{ name: "Cy Young", city: "Paris" }]);
  for (const q of ["UK", "London, UK", "Heathrow", "Frankreich", "young Parigi"])
    expect((await search(q)).travellers, q).toMatchObject([{ name: "Cy Young" }]);
  expect([(await search("USA")).total, (await search("Gatwick")).total]).toEqual([2, 0]);
});

test("a changed booking counts once, at its new dates and for what was charged in all", async () => {
  const ana = await office.hire("Ana Silva");
  await book(ana, FLIGHT_AND_HOTEL);
  await office.settled();
  await ana.click(/^Book/, { on: await ask(ana, "a day later", /Flights within policy/) });
  await ana.click(/^Book/, { on: await ana.waitFor(/Hotels within policy/) });
  await ana.click(/^Confirm change/);
  const { id } = await office.tripOf(ana);
  expect(last(ana).text).toContain("Your trip is changed");

  const on = async (date: string) =>
    (await admin.get<Whereabouts>(`/whereabouts?date=${date}&q=${ana.email}`)).total;
  expect([await on("2027-03-10"), await on("2027-03-13")]).toEqual([0, 1]);
  expect((await admin.get<TripPage>(`/trips/${id}`)).charged).toMatchObject([
    { amountMinorUnits: await charged(ana) },
  ]);
});

test("a policy with a mistake, or one that would overwrite a colleague's, is not applied", async () => {
  const { version } = await admin.get<PolicyPage>("/policy");
  const draft = (yaml: string) => ({ yaml, basedOn: version });
  const broken = draft(policy("within_hours: 4", "cabin: { max_cabin: steerage }"));

  expect((await admin.post<Checked>("/policy/check", broken)).problems).toMatchObject([
    { line: 5 },
  ]);
  expect(await admin.refusal("post", "/policy/apply", broken)).toMatch(/^422/);
  await admin.post("/policy/apply", draft(policy("within_hours: 5")));
  expect(await admin.refusal("post", "/policy/apply", draft(policy("within_hours: 6")))).toMatch(
    /^409 Somebody has applied another policy/,
  );

  expect((await admin.get<PolicyPage>("/policy")).yaml).toContain("within_hours: 5");
  expect(await lastAction()).toMatchObject({ action: "applied_policy" });

  // Two admins press Apply at the same moment
  const { version: current } = await admin.get<PolicyPage>("/policy");
  const answers = await Promise.all(
    [7, 8].map((hours) =>
      admin.send("post", "/policy/apply", {
        ...draft(policy(`within_hours: ${hours}`)),
        basedOn: current,
      }),
    ),
  );
  expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 409]);
});
