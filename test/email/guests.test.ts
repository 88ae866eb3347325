// A sponsor in chat, and their guest in a mailbox and a browser.
import { randomUUID } from "node:crypto";
import { afterAll, afterEach, beforeEach, expect, test } from "vitest";
import { eraseFormerGuests } from "../../src/admin/privacy/guests.js";
import { colleaguesCalled } from "../../src/conversation/colleagues.js";
import { openInbox } from "../../src/conversation/inbox.js";
import { reconcile } from "../../src/engine/recovery/reconcile.js";
import { senderSchema } from "../../src/people/account.js";
import { readGuestMessage } from "../../src/language/guests.js";
import { encode, type Action } from "../../src/messages/actions.js";
import { typedInvitation } from "../../src/messages/forms/invitation.js";
import { pauseTrips, releaseTrips } from "../../src/store/backup/paused-trips.js";
import { addDays, DAY_MS } from "../../src/travel/dates.js";
import { ask, FLIGHT, labels, last } from "../support/journeys.js";
import { GUEST_DETAILS, linkIn, startMailServer, visit, type WebPage } from "../support/mail.js";
import { HOUR, useOffice, type Platform } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";
import { expectVerified } from "../support/verified.js";

const policy = (more = "") => `name: Guests
currency: USD
sponsors: Recruiting
rules:
  cabin: { max_cabin: economy }
${more}`;

const mail = await startMailServer();
const office = useOffice({ env: () => mail.env });
beforeEach(() => office.applyPolicy(policy()));
afterEach(() => mail.recover());
afterAll(() => mail.close());

let invited = 0;

async function sponsor(on: Platform = "slack") {
  const max = await office.hire("Max Oduya");
  const sam = await office.hire("Sam Reyes", { on, manager: max, groups: "Recruiting" });
  const email = `jane${++invited}@example.org`;
  const guest = { email } as ChatPerson;
  const emails = () => mail.to(email);
  return { sam, max, guest, email, emails, open: () => visit(office, linkIn(emails().at(-1))) };
}

async function sendForm(sam: ChatPerson, email: string, values: Record<string, string> = {}) {
  const depart = addDays(new Date(office.nowMs()).toISOString().slice(0, 10), 20);
  const on = await ask(sam, "invite a guest", /Open the form/);
  const outcome = await sam.click(/^Open the form/, {
    on,
    values: { name: "Jane Doe", email, from: "BOS", to: "DEN", depart, ...values },
  });
  await office.settled();
  return outcome;
}

async function invitation(on?: Platform) {
  const people = await sponsor(on);
  await sendForm(people.sam, people.email);
  return people;
}

async function book(page: WebPage): Promise<WebPage> {
  const review = await (await page.press(/^Book/)).press(/^Confirm details/, GUEST_DETAILS);
  return review.press(/^Confirm/);
}

const forge = (page: WebPage, action: Action) =>
  page.post({ action: encode(action), key: randomUUID() });

test.each(["slack", "teams"] as const)(
  "in %s, a typed invitation is booked by its guest, on the sponsor's cost centre",
  async (on) => {
    const { sam, guest, email, emails, open } = await sponsor(on);
    const { db } = office.engine;
    await db.person.update({ where: { email: sam.email }, data: { costCentre: "CC-42" } });
    const card = await ask(
      sam,
      `Invite Jane Doe (${email}) from Boston to Denver March 10 to 12, with a hotel`,
      /Check this invitation/,
    );
    expect(card.text).toMatch(/Jane Doe.*Boston.*Denver.*Mar 10.*Mar 12/s);
    expect(emails()).toEqual([]);

    await sam.click(/^Confirm the invitation/, { on: card });
    const waiting = await sam.waitFor(/Waiting for Jane Doe to choose/);
    await office.skip(2 * DAY_MS);
    expect(emails().map(({ subject }) => subject)).toEqual([
      expect.stringMatching(/^Sam Reyes has invited you to travel: Boston.*Denver/),
    ]);
    const page = await open();
    expect(page.buttons.join()).not.toMatch(/exception|approval|Change/i);
    const booked = await book(page);

    expect(booked.text).toContain("Your trip is booked");
    const { summary, orders } = await office.ledgerOf(guest);
    expect(summary.toSorted()).toEqual(["flight confirmed", "hotel confirmed"]);
    expect(emails()).toHaveLength(2);
    expect(emails()[1]!.text).toContain(orders[0]!.confirmation);
    await sam.waitFor(/Jane Doe.*Their trip is booked/s, { after: waiting });
    const told = JSON.stringify([sam.messages(), await office.auditOf(guest)]);
    expect(told).toContain(orders[0]!.confirmation);
    expect(told).not.toMatch(/1990-06|Jun 23|6175550188|\/mail\//);
    const { id } = await office.tripOf(guest);
    const rows = await db.$queryRaw`
      SELECT DISTINCT cost_centre FROM trip_transaction WHERE trip_id = ${id}`;
    expect(rows).toEqual([{ cost_centre: "CC-42" }]);
  },
);

test("only a sponsor can invite, and the form names what is wrong", async () => {
  const { sam, max, email, emails } = await sponsor();
  await ask(max, `invite ${email} from Boston to Denver on March 10`, /does not let you invite/);

  const bad = await sendForm(sam, "jane at home", { need: "both", to: "Portland" });
  expect(Object.values(bad.errors).join("\n")).toMatch(/one email address/);
  expect(Object.keys(bad.errors)).toHaveLength(3);
  expect(Object.values((await sendForm(sam, max.email)).errors)[0]).toMatch(/colleague's/);
  await sendForm(sam, email, { language: "pt-BR", purpose: "Entrevista <final>" });
  expect(Object.values((await sendForm(sam, email)).errors)[0]).toMatch(/has an invitation/);

  expect(emails()).toHaveLength(1);
  expect(emails()[0]!.text).toMatch(/convidou você.*Entrevista <final>/s);
  expect(await colleaguesCalled(office.engine, email)).toEqual([]);
  expect(await colleaguesCalled(office.engine, "Jane Doe")).toEqual([]);
});

test("a guest can do only what was asked for, and a sponsor cannot choose or see for them", async () => {
  const { sam, guest, open } = await invitation();
  const page = await open();
  const { trip } = await office.snapshotOf(guest);
  const now = { trip: trip.id, round: trip.round };
  const listing = trip.list!.listingId;
  const { entries } = await office.engine.listings.get(listing);
  const index = entries.findIndex(({ verdict }) => verdict.standing === "approvable");
  const actions: Action[] = [
    { do: "pick", trip: trip.id, listing, index },
    { do: "set", ...now, field: "destination", value: "HNL" },
    { do: "set", ...now, field: "hotel", value: "yes" },
    { do: "repeat", trip: trip.id },
    { do: "newLink", trip: trip.id },
    { do: "plan", trip: null },
  ];
  for (const action of actions) expect((await forge(page, action)).status, action.do).toBe(409);

  await ask(sam, "move Jane's trip a day later", /Your guest chooses/);
  await ask(sam, "start over", /./);
  await ask(sam, FLIGHT);
  expect((await office.snapshotOf(guest)).trip).toMatchObject({ round: trip.round, parts: [] });

  const review = await (await page.press(/^Book/)).press(/^Confirm details/, GUEST_DETAILS);
  expect((await review.press(/details/)).html).toContain("field.birthDate");
  const card = await sam.waitFor(/has yet to confirm/);
  expect(labels(card)).toEqual(["Cancel the invitation", "Send a new link", "Revoke the link"]);
  const { round } = (await office.snapshotOf(guest)).trip;
  for (const verb of ["editDetails", "confirm"] as const) {
    const sender = (await office.engine.db.account.findFirst({
      where: { person: { email: sam.email } },
    }))!;
    const answer = await openInbox(office.engine).click({
      key: randomUUID(),
      sender: senderSchema.parse(sender),
      action: encode({ do: verb, trip: trip.id, round }),
      values: null,
    });
    expect(answer).toMatchObject({ kind: "refused" });
  }

  await office.dismiss(sam);
  expect((await review.press(/^Confirm/)).text).toMatch(/can no longer be booked/);
  expect((await office.ledgerOf(guest)).orders).toEqual([]);
});

test("a revoked link is dead, and a new one replaces it", async () => {
  const { sam, guest, emails, open } = await invitation("teams");
  const page = await open();
  expect((await sam.click(/^Send a new link/)).note).toMatch(/five minutes/);

  await sam.click(/^Revoke the link/);
  await sam.waitFor(/The link is revoked/);
  expect((await page.press(/^Book/)).status).toBe(404);

  await office.skip(HOUR);
  await sam.click(/^Send a new link/, { on: await ask(sam, "resend Jane's link", /is revoked/) });
  await office.settled();
  expect(emails()).toHaveLength(2);
  expect((await page.press(/^Book/)).status).toBe(404);
  expect((await open()).buttons).toContain("Book");
  expect(JSON.stringify(await office.auditOf(guest))).toContain("revoked the guest's link");
  await expectVerified(office.context, (await office.tripOf(guest)).id);
});

test("a sponsor hears of a mailbox that does not exist, and of a guest who cannot come", async () => {
  const { sam, email, emails, open } = await sponsor();
  mail.refuse("recipient", 550, "5.1.1 No such user");
  await sendForm(sam, email);
  expect(last(sam).text).toContain(`The mail server refused ${email}`);

  mail.recover();
  await sam.click(/^Cancel the invitation/);
  await office.settled();
  await sendForm(sam, email);
  const before = last(sam);
  const page = await (await open()).press(/I cannot come/);

  expect([page.buttons, page.text]).toEqual([[], expect.stringContaining("has been cancelled")]);
  expect(emails()).toHaveLength(2);
  await sam.waitFor(/Your guest Jane Doe.*cancelled/is, { after: before });
});

test("with nothing in policy, the guest is not written to and the sponsor is told", async () => {
  await office.applyPolicy(policy("groups: { guests: { rules: { fare: { max_fare: 5 } } } }"));
  const { sam, emails } = await invitation();
  await sam.waitFor(/Nothing within policy is on offer/);
  expect(emails()).toEqual([]);
});

test("the sponsor's manager approves, and the guest never reads the company's comments", async () => {
  await office.applyPolicy(policy("approval: { every_trip: manager }"));
  const { sam, max, guest, emails, open } = await invitation();
  expect((await book(await open())).text).toContain("with the company for approval");
  const card = await max.waitFor(/A guest, invited by Sam Reyes/);
  expect(labels(card)).not.toContain("Offer another option");

  await max.click(/^Decline/, { on: card, values: { comment: "Weak candidate" } });
  await sam.waitFor(/Weak candidate/);
  await office.settled();
  const page = await open();
  expect(emails()).toHaveLength(2);
  expect(page.text).toContain("was not approved");
  expect(page.html + emails()[1]!.text).not.toContain("Weak candidate");

  await (await page.press(/^Book/)).press(/^Confirm/);
  await max.click(/^Approve$/, { on: await max.waitFor(/^Approve$/, { after: card }) });
  expect((await office.tripOf(guest)).status).toBe("booked");
  expect(emails().at(-1)!.subject).toMatch(/is booked/);
});

test("a guest is emailed when the airline cancels, and when their sponsor does", async () => {
  const { sam, guest, emails, open } = await invitation();
  await book(await open());
  const { confirmation } = (await office.ledgerOf(guest)).orders[0]!;
  await office.disrupt({ confirmation, kind: "cancel" });
  await office.skip(DAY_MS);
  expect(emails()).toHaveLength(3);
  expect(emails()[2]!.subject).toMatch(/cancelled/);

  let page = await open();
  if (!page.buttons.includes("Book")) page = await page.press(/replacement/);
  await (await page.press(/^Book/)).press(/^Confirm/);
  expect((await office.ledgerOf(guest)).summary).toContain("flight confirmed");
  expect(emails()).toHaveLength(4);

  await sam.click(/^Confirm/, { on: await ask(sam, "cancel Jane's trip", /^Confirm/) });
  expect((await office.tripOf(guest)).status).toBe("cancelled");
  expect(emails()).toHaveLength(5);
  expect(emails()[4]!.subject).toMatch(/cancelled/i);
});

test("an invitation lapses after a week, and a guest is erased a week after the trip", async () => {
  const { sam, guest, email, emails, open } = await invitation();
  const page = await open();
  await office.skip(7 * DAY_MS + HOUR);
  expect(last(sam).text).toContain("the invitation has lapsed");
  expect(emails().at(-1)!.subject).toContain("has lapsed");
  expect((await page.press(/^Book/)).status).toBe(409);

  await sam.click(/^Send a new link/);
  await office.settled();
  await book(await open());
  const { id } = await office.tripOf(guest);
  await office.skip(17 * DAY_MS);
  await eraseFormerGuests(office.engine);
  expect((await open()).status).toBe(404);
  expect(await office.dump()).toContain(email);

  await office.skip(5 * DAY_MS);
  await eraseFormerGuests(office.engine);
  expect(await office.dump()).not.toContain(email);
  const { db, vault } = office.engine;
  const digests = (await db.sealed.findMany()).map(({ digest }) => digest);
  expect(JSON.stringify([...(await vault.open(digests)).values()])).not.toContain(email);
  expect(JSON.stringify(sam.messages().map(({ text }) => text))).not.toContain(email);
  await expectVerified(office.context, id);
});

const context = { nowMs: Date.parse("2027-02-01T15:00Z"), timeZone: "UTC", locale: "en-US" };
const jane = { name: "Jane Doe", email: "jane@example.org" };
const route = { from: "BOS", to: "DEN", depart: "2027-03-10" };

test.each([
  [
    "please invite our candidate Jane Doe <Jane@example.org>, BOS to DEN on March 10",
    { ...jane, ...route },
    false,
  ],
  [
    "Invite Jane Doe, jane@example.org, as a speaker: BOS to DEN March 10 to 12",
    { ...jane, ...route, back: "2027-03-12" },
    false,
  ],
  [
    "Convidar Jane Doe jane@example.org de Boston para Denver em 10 de março, com hotel",
    { ...jane, ...route, need: "both" },
    false,
  ],
  ["invite jane@example.org from Boston to Denver on March 10 for an interview", route, false],
  ["invite a candidate from Boston to Denver on March 10", route, false],
  ["invite Jane Doe jane@example.org BOS to DEN March 10 in business class", route, true],
  [
    "invite Jane Doe jane@example.org and bo@example.org BOS to DEN March 10",
    { email: jane.email },
    true,
  ],
  ["invite Jane Doe jane@example.org BOS to DEN March 10 only if Max agrees", jane, true],
])("%s", (text, values, isPartial) => {
  const reading = readGuestMessage(text, context);
  expect(reading?.kind === "invite" && typedInvitation(reading)).toMatchObject({
    values,
    isPartial,
  });
});

test.each([
  "don't invite jane@example.org",
  "Invited speaker at the conference",
  "invite Raj to the offsite",
  "book a trip for ana@example.com to Denver",
  "a hotel for 2 guests",
])("%s is about no guest", (text) => {
  expect(readGuestMessage(text, context)).toBeNull();
});

test("a correction under an invitation starts no trip, and “my trip” is never the guest's", async () => {
  const { sam, guest, email, open } = await sponsor();
  const soon = addDays(new Date(office.nowMs()).toISOString().slice(0, 10), 20);
  const on = await ask(sam, `Invite Jane Doe ${email} from Boston to Denver ${soon}`, /Check this/);
  for (const words of ["actually make it the 11th to the 13th", "actually from Miami to Denver"])
    await ask(sam, words, /changed and sent nothing/);
  expect(await office.tripsOf(sam)).toEqual([]);
  await sam.click(/^Confirm the invitation/, { on });
  await office.settled();
  await book(await open());

  await ask(sam, "cancel my trip", /no trip in hand/);
  expect((await office.snapshotOf(guest)).state).toBe("booked");
  await ask(sam, "cancel Jane's trip", /^Confirm/);
  await ask(sam, "cancel my trip", /no trip in hand/);
});

test("a guest hears that their invitation is cancelled, even after a restore", async () => {
  const { sam, emails } = await invitation();
  await pauseTrips(office.engine.db);
  await releaseTrips(office.engine.db, "all");

  await sam.click(/^Cancel the invitation/);
  await office.settled();

  expect(emails().at(-1)!.text).toContain("This invitation has been cancelled");
});

test("a guest cannot book for somebody else, and their sponsor is told of a name that is only alike", async () => {
  const { sam, guest, open } = await invitation();
  const form = await (await open()).press(/^Book/);

  const refusal = await form.press(/^Confirm details/, {
    ...GUEST_DETAILS,
    givenName: "Bob",
    familyName: "Other",
  });
  expect(refusal.text).toContain(
    "This invitation is for Jane Doe. If your ID has another name, ask Sam Reyes",
  );
  expect(refusal.buttons).toEqual(["Confirm details"]);

  const review = await refusal.press(/^Confirm details/, { ...GUEST_DETAILS, givenName: "Janet" });
  const warning = "You invited Jane Doe, and the name given for the booking is Janet Doe";
  await sam.waitFor(warning);
  await review.press(/^Confirm/);
  expect((await office.ledgerOf(guest)).summary).toEqual(["flight confirmed"]);
  expect((await sam.waitFor(/Their trip is booked/)).text).toContain(warning);
});

test.each(["price-rise", "sold-out"] as const)(
  "a guest who confirms and closes the page is emailed once after a %s",
  async (fault) => {
    const { emails, open } = await invitation();
    const review = await (
      await (await open()).press(/^Book/)
    ).press(/^Confirm details/, GUEST_DETAILS);
    await office.sandboxFails(fault, { on: ["flight.price"] });

    await review.press(/^Confirm/);
    await office.skip(HOUR);

    expect(emails()).toHaveLength(2);
    expect(emails()[1]!.text).toContain("your trip needs you again");
  },
);

test("two presses of one invitation at once make one trip, and neither fails", async () => {
  const { sam, email, guest, emails } = await sponsor();
  const request = `Invite Jane Doe ${email} from Boston to Denver March 10 to 12`;
  const on = await ask(sam, request, /Check this invitation/);
  const logged = office.log.lines.length;

  await sam.click(/^Confirm the invitation/, { on, times: 2, freshIds: true });

  expect(await office.tripsOf(guest)).toHaveLength(1);
  expect(emails()).toHaveLength(1);
  expect(office.log.lines.slice(logged).filter(({ level }) => level === "error")).toEqual([]);
});

test.each([
  ["sold-out", "hotel.price"],
  ["details-refused", "hotel.book"],
] as const)("a guest whose second room fails too (%s) is emailed again", async (failure, call) => {
  const { sam, email, emails, open } = await sponsor();
  const back = addDays(new Date(office.nowMs()).toISOString().slice(0, 10), 22);
  for (const fault of ["no-holds", "no-voids", "prepaid-rooms-only", "hotel-refuses"] as const)
    await office.sandboxFails(fault);
  await sendForm(sam, email, { need: "both", to: "AUS", back });
  const review = await (await book(await open())).press(/^Book/);
  const sent = emails().length;
  await office.sandboxFails(failure, { on: [call] });

  await review.press(/^Confirm/);

  expect(emails()).toHaveLength(sent + 1);
  expect(emails().at(-1)!.text).toContain("Your flight is booked, but the hotel is not");
});

test("a stray order is named in the guest's email and on the sponsor's card", async () => {
  const { sam, email, guest, emails, open } = await invitation();
  await book(await open());
  const { trip } = await office.snapshotOf(guest);
  const { offer } = await office.engine.listings.entry(trip.parts[0]!.entry);
  const passenger = { ...GUEST_DETAILS, gender: "female", email } as const;
  const attempt = { reference: `${trip.id}-F9`, number: 1 };
  if (offer.kind === "flight")
    await office.engine.suppliers.flights[0]!.book(offer, passenger, attempt);
  const stray = (await office.ledgerOf(guest)).orders.find(
    ({ reference }) => reference === attempt.reference,
  )!;

  await reconcile(office.engine);
  await office.settled();

  const line = `didn't know of (${stray.confirmation})`;
  expect(emails().at(-1)!.text).toContain(line);
  expect(sam.messages().findLast(({ buttons }) => buttons.length > 0)!.text).toContain(line);
});
