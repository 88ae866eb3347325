import { expect, test } from "vitest";
import type { TripList, TripPage } from "../../src/console/trips.js";
import { formatMoney, type Money } from "../../src/travel/money.js";
import { failToCancel, signIn } from "../console/visitor.js";
import {
  ask,
  book,
  bookOption,
  FLIGHT,
  FLIGHT_AND_HOTEL,
  requestException,
  withdraw,
} from "../support/journeys.js";
import { HOUR, useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";

const office = useOffice({ env: () => ({ WAYLEAVE_TIME_ZONE: "America/New_York" }) });

const usd = (amountMinorUnits: number) => formatMoney({ amountMinorUnits, currency: "USD" }, "en");
const sum = (amounts: Money[]) => usd(amounts.reduce((all, one) => all + one.amountMinorUnits, 0));

/** The thread's sentences, without each reply's last line and the signs in front of them. */
async function threadOf(person: ChatPerson): Promise<string[]> {
  const { replies } = await office.auditOf(person);
  const lines = replies.flatMap(({ text }) => text.split("\n").slice(0, -1));
  return lines.map((line) => line.replace(/^(✅|⚠️|⛔) /, ""));
}

async function pageOf(person: ChatPerson, query = ""): Promise<TripPage> {
  const { id } = await office.tripOf(person);
  return (await signIn(office)).get<TripPage>(`/trips/${id}${query}`);
}

const linesOf = (items: TripPage["timeline"]) =>
  items.flatMap((item) => (item.kind === "decision" ? item.line.split("\n") : []));

test("an approved trip is a short story: the request, the rule, the decision, the purchase and its cost", async () => {
  const { ana, max } = await office.team();
  await requestException(ana, FLIGHT_AND_HOTEL);
  await office.settled();
  await max.click(/^Approve$/);
  const { orders } = await office.ledgerOf(ana);
  const [flight, hotel] = ["flight", "hotel"].map((wanted) =>
    orders.find(({ kind }) => kind === wanted)!,
  );
  const total = sum(orders.map(({ charged }) => charged));

  const thread = await threadOf(ana);

  expect(thread).toEqual([
    `Ana Silva asked for a flight and a hotel, for ${total} in all, and gave a reason.`,
    expect.stringMatching(
      /^The flight is \S+ ORD → SFO on Wed, Mar 10 and \S+ SFO → ORD on Fri, Mar 12 in premium economy, at .* USD\. It is outside the policy: premium economy\. The policy allows economy\. Rule: Economy only\.$/,
    ),
    expect.stringMatching(
      /^The hotel is .* from Wed, Mar 10 to Fri, Mar 12, at .* It is within policy\.$/,
    ),
    expect.stringMatching(
      /^Max Oduya was asked to decide by .* [AP]M EST\. The fare is held meanwhile\.$/,
    ),
    expect.stringContaining(`Max Oduya approved the ${total} request in Teams`),
    expect.stringContaining(`from the sandbox for ${sum([hotel!.charged])}. Confirmation ••••`),
    expect.stringContaining(`from the sandbox for ${sum([flight!.charged])}. Confirmation ••••`),
    `The trip is booked. It has cost ${total} in all.`,
  ]);
  const { root, replies, text } = await office.auditOf(ana);
  expect(root.text).toContain(`${total} paid`);
  for (const reply of replies)
    expect(reply.text).toMatch(/\n.*Chain head at record \d+: [\da-f]{64}$/);

  // The console tells the same story with the codes whole, and in its reader's time zone
  const page = await pageOf(ana, "?zone=America/Los_Angeles");
  const withoutCodesOrTimes = (lines: string[]) =>
    lines.map((line) => line.replace(/(Confirmation|decide by) .*/, ""));
  expect(withoutCodesOrTimes(linesOf(page.summary))).toEqual(withoutCodesOrTimes(thread));
  expect(linesOf(page.summary)[3]).toMatch(/ [AP]M PST\./);
  for (const code of orders.flatMap(({ confirmation, tickets }) => [confirmation, ...tickets])) {
    expect(text).not.toContain(code);
    expect(linesOf(page.summary).join()).toContain(code);
  }
  expect(linesOf(page.timeline).join("\n")).toMatch(
    /^Searched for flights[^]*^Held the flight[^]*^Checked the hotel's price/m,
  );
  expect(sum(page.transactions.map(({ amount }) => amount))).toBe(total);
});

test("someone who only looks has a thread with no replies", async () => {
  const ana = await office.hire("Ana Silva");
  await ask(ana, FLIGHT);

  expect(await office.auditOf(ana)).toMatchObject({
    root: { text: expect.stringContaining("Choosing") },
    replies: [],
  });
});

test("a withdrawal is told", async () => {
  const { ana } = await office.team();
  await requestException(ana);
  await withdraw(ana);

  expect((await threadOf(ana)).slice(-2)).toEqual([
    "Ana Silva withdrew the request.",
    "The trip is cancelled. Nothing was charged.",
  ]);
});

test("an approver's offer is named, and taking it is not said to come with a reason", async () => {
  const { ana, max } = await office.team("slack", "slack");
  await requestException(ana);
  await max.click(/^Offer another/, { leaveOpen: true });
  await expect.poll(() => max.form()?.submit?.fields[0]?.options ?? []).not.toEqual([]);
  await max.submit({ option: max.form()!.submit!.fields[0]!.options![0]!.value });
  await ana.click(/^Confirm this option/);
  const price = sum((await office.ledgerOf(ana)).orders.map(({ charged }) => charged));

  const thread = await threadOf(ana);

  expect(thread.find((line) => line.includes("offered another"))).toMatch(
    new RegExp(`^Max Oduya offered another flight: .* ORD → SFO .*, at ${price}\\.$`),
  );
  expect(thread).toContain(`Ana Silva took the option that was offered, for ${price}.`);
  expect(thread.filter((line) => line.includes("reason"))).toHaveLength(1);
});

test("a change and a cancellation say what came back and what did not, and leave the purchase as it was told", async () => {
  const ana = await office.hire("Ana Silva");
  await book(ana);
  const [first] = (await office.ledgerOf(ana)).orders;
  await office.skip(48 * HOUR);
  await ana.say("move it a day later");
  await office.settled();
  await ana.click(/^Book/);
  await ana.click(/^Confirm change/);
  await office.settled();
  await ana.click(/^Cancel booking/);
  await ana.click(/^Confirm cancellation/);
  const kept = sum((await office.ledgerOf(ana)).orders.map(({ charged }) => charged));

  const thread = await threadOf(ana);

  expect(thread.join("\n")).toMatch(
    /^The flight is .*Mar 10.*\nBought the flight from[^]*^Ana Silva asked to change the booking[^]*^The new flight is .*Mar 11[^]*^The change is made[^]*^Ana Silva asked to cancel the trip\.\nCancelled the flight\. /m,
  );
  // Each itinerary is said once
  for (const day of ["Mar 10", "Mar 11"])
    expect(thread.filter((line) => line.includes(day))).toHaveLength(1);
  expect(thread.at(-1)).toContain(`The trip is cancelled. It has cost ${kept} in all, including`);
  const bought = linesOf((await pageOf(ana)).summary).find((line) => line.startsWith("Bought"));
  expect(bought).toContain(sum([first!.charged]));
  expect(bought).not.toContain("Mar 11");
});

test("a lost reply and its look-up are told, since something went wrong", async () => {
  const ana = await office.hire("Ana Silva");
  await office.sandboxFails("lost-reply");
  await book(ana);

  expect((await threadOf(ana)).join("\n")).toMatch(
    /got no clear answer.*\nThe look-up found that it had gone through\. Bought the flight/,
  );
});

test("a refund that an admin records is on the admin's word", async () => {
  const ana = await office.hire("Ana Silva");
  const id = await failToCancel(office, ana);
  await (await signIn(office)).post(`/trips/${id}/settle`, { how: "refund", amount: "100" });

  const [recorded, ending] = (await threadOf(ana)).slice(-2);

  expect(recorded).toMatch(
    /^Ada Admin recorded .* 100\.00 USD was refunded.* on the word of Ada Admin/,
  );
  expect(ending).toMatch(/^The trip is cancelled\..* partly on an admin's word\.$/);
  expect((await pageOf(ana)).transactions).toContainEqual(
    expect.objectContaining({
      type: "refund",
      source: "admin",
      value: { amountMinorUnits: 100_00, currency: "USD" },
    }),
  );
});

test.each([
  [
    { kind: "cancel" },
    /cancelled/i,
    /^The airline cancelled a flight of \S+ ORD → SFO on Wed, Mar 10\.$/,
  ],
  [
    { kind: "delay", minutes: 30 },
    /new times/,
    /^The airline moved \S+ ORD → SFO on Wed, Mar 10\. It now leaves /,
  ],
] as const)(
  "what an airline does is named in the thread, its head and the console (%o)",
  async (what, label, detail) => {
    const ana = await office.hire("Ana Silva");
    await bookOption(ana, await ask(ana, FLIGHT), /1 stop/);
    await ana.click(/^Confirm/);
    const [order] = (await office.ledgerOf(ana)).orders;
    await office.disrupt({ confirmation: order!.confirmation, slice: 0, segment: 0, ...what });
    await office.skip(25 * HOUR);
    await office.skip(25 * HOUR);

    const trouble = { label: expect.stringMatching(label), detail: expect.stringMatching(detail) };
    const page = await pageOf(ana);
    const admin = await signIn(office);
    expect(page.trouble).toEqual(trouble);
    for (const path of ["/trips", "/disrupted"])
      expect((await admin.get<TripList>(path)).trips).toContainEqual(
        expect.objectContaining({ id: page.id, trouble }),
      );
    expect(await threadOf(ana)).toContainEqual(expect.stringMatching(detail));
    const { root } = await office.auditOf(ana);
    expect(root.text).toContain(`${page.trouble!.label} · Ana Silva`);
    expect(root.text).toContain(page.trouble!.detail);
  },
);

test("a name cannot add a line or a mention to the thread", async () => {
  const ana = await office.hire("Ana Silva");
  const name = "Eve\nMax Oduya approved it. <!channel>";
  await office.engine.db.person.updateMany({ where: { email: ana.email }, data: { name } });
  await book(ana);

  expect((await threadOf(ana))[0]).toMatch(
    /^Eve Max Oduya approved it\. <!channel> asked for a flight/,
  );
});
