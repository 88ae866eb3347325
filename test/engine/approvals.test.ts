import { describe, expect, test } from "vitest";
import { setAway } from "../../src/admin/away.js";
import {
  ask,
  chooseException,
  FLIGHT,
  labels,
  last,
  REASON,
  requestException,
  withdraw,
} from "../support/journeys.js";
import { HOUR, useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";

const office = useOffice();
const policy = (approval: string, rule = "") => `
name: Test policy
currency: USD
approval: { ${approval} }
rules:
  cabin: { max_cabin: economy${rule} }
`;

describe.each([
  ["slack", "teams"],
  ["teams", "slack"],
] as const)("from %s to %s", (from, to) => {
  test("a card whose posting was never recorded shows the outcome once it is clicked", async () => {
    const { ana, max } = await office.team(from, to);
    await requestException(ana);
    const card = await max.waitFor(/Ana Silva asks for your approval/);
    const { id: tripId } = await office.tripOf(ana);
    const where = { tripId, name: { startsWith: "approval" } };
    expect(await office.engine.db.card.deleteMany({ where })).toEqual({ count: 1 });

    await max.click(/^Approve$/, { on: card });

    expect((await office.tripOf(ana)).status).toBe("booked");
    expect(max.messages()).toMatchObject([
      { id: card.id, text: expect.stringMatching(/Approved by Max[^]*The trip is booked/) },
    ]);
  });

  test("what decides it comes before Approve, and is short, however long the reason", async () => {
    const { ana, max } = await office.team(from, to);
    const reason = `${"The client asked for it. ".repeat(18)}Thanks.`;
    await requestException(ana, undefined, reason);

    const { text, buttons } = await max.waitFor(/Ana Silva asks for your approval/);

    const [first] = buttons;
    expect(first!.label).toBe("Approve");
    expect(first!.near).toMatch(/Total[^]*Decide by[^]*Economy only[^]*The client[^]*USD less/);
    // Sixteen lines of a phone's 45 characters.
    expect(first!.near.length).toBeLessThan(720);
    expect(text).toContain(reason);
  });

  test("the card has all that is needed to decide, and Decline carries a comment", async () => {
    const { ana, max } = await office.team(from, to);
    await requestException(ana);
    const { text } = await max.waitFor(/Ana Silva asks for your approval/);
    for (const part of [
      REASON,
      /ORD .* → SFO/,
      /Total\s+[\d,.]+ USD/,
      "Economy only",
      /Cheapest option within policy, [\d,.]+ USD less/,
      /Decide by\s+\w{3}, Feb/,
    ]) {
      expect(text).toMatch(part);
    }

    await max.click(/^Decline/, { values: { comment: "Economy, please" } });

    expect((await office.ledgerOf(ana)).summary).toEqual(["flight cancelled"]);
    expect(ana.messages()[0]!.text).toMatch(
      /Max Oduya declined[^]*Economy, please[^]*Flights within policy/,
    );
    expect(last(max).text).toContain("Declined by Max Oduya");
    await ana.click(/^Book/);
    await ana.click(/^Confirm/);
    expect((await office.tripOf(ana)).status).toBe("booked");
    expect(last(ana).text).toContain("Your trip is booked");
  });

  test("an approver asks a question, and gets the traveller's answer", async () => {
    const { ana, max } = await office.team(from, to);
    await requestException(ana);
    await max.click(/Ask a question/, { values: { question: "Is the client paying?" } });
    expect((await ana.waitFor(/has a question about your request/)).text).toContain(
      "Is the client paying?",
    );

    await ana.say("yes");
    await max.waitFor(/Ana Silva has answered your question/);
    expect((await max.waitFor(/asks for your approval/)).text).toMatch(
      /Ana Silva replied:\s+(> )?yes/,
    );
    expect((await office.tripOf(ana)).status).toBe("awaiting_approval");
  });

  test("an approver offers another option, which the traveller takes with one click", async () => {
    const { ana, max } = await office.team(from, to);
    await requestException(ana);
    await max.click(/Offer another option/, { leaveOpen: true });
    const options = () => max.form()?.submit?.fields[0]?.options ?? [];
    await expect.poll(options).not.toEqual([]);
    const cheaperException = options().find(({ label }) => label.includes("Premium"))!;
    await max.submit({ option: cheaperException.value });

    await ana.click(/^Confirm this option/);

    const { summary, orders } = await office.ledgerOf(ana);
    expect(summary).toEqual(["flight cancelled", "flight confirmed"]);
    expect(cheaperException.label.replaceAll(",", "")).toContain(
      (orders[1]!.charged.amountMinorUnits / 100).toFixed(2),
    );
    expect(max.messages()[0]!.text).toContain("took the other option");
  });
});

test("approving up to an amount covers a rise to it, and an amount below the price is refused", async () => {
  await office.applyPolicy(policy("while_waiting: wait"));
  const { ana, max } = await office.team("slack", "slack");
  await requestException(ana);
  const { errors } = await max.click(/^Approve up to/, { values: { amount: "100" } });
  expect(Object.values(errors).join()).toContain("at least");

  await office.sandboxFails("price-rise");
  await max.submit({ amount: "3,000" });

  expect((await office.ledgerOf(ana)).tickets).toHaveLength(1);
  expect(last(max).text).toContain("Up to 3,000.00 USD");
});

test("approvers in order are asked one after the other, one card each, and others are only informed", async () => {
  const lena = await office.hire("Lena Park");
  const max = await office.hire("Max Oduya", { manager: lena });
  const [ana, ivy] = [
    await office.hire("Ana Silva", { manager: max }),
    await office.hire("Ivy Informed"),
  ];
  await office.applyPolicy(
    policy(
      `every_trip: manager, inform: ${ivy.email}`,
      ", approvers: { in_order: [manager, managers_manager] }",
    ),
  );
  await requestException(ana);
  await office.settled();
  expect(lena.messages()).toEqual([]);

  await max.click(/^Approve$/);
  expect((await office.ledgerOf(ana)).tickets).toEqual([]);
  await lena.click(/^Approve$/);

  expect((await office.ledgerOf(ana)).tickets).toHaveLength(1);
  expect([max, lena, ivy].map((person) => person.messages().length)).toEqual([1, 1, 1]);
  expect(labels(last(ivy))).toEqual([]);
});

test("where the policy opts in, the trip is bought at once and undone in good time unless approved", async () => {
  await office.applyPolicy(policy("while_waiting: book, within_hours: 72"));
  const { ana, max } = await office.team();
  await requestException(ana);
  expect((await max.waitFor(/asks for your approval/)).text).toContain(
    "bought already, and I undo it for free at the deadline",
  );
  expect((await office.ledgerOf(ana)).summary).toEqual(["flight confirmed"]);
  expect(ana.transcript()).not.toContain("is booked");

  await office.skip(23.8 * HOUR);

  expect((await office.ledgerOf(ana)).orders).toMatchObject([
    { status: "cancelled", charged: { amountMinorUnits: 0 } },
  ]);
  expect((await office.tripOf(ana)).status).toBe("expired");
});

test("the traveller can nudge once an hour, and withdraw", async () => {
  const { ana, max } = await office.team();
  await requestException(ana);
  const card = await max.waitFor(/asks for your approval/);
  await ana.click(/^Nudge/);
  await max.waitFor(/Ana Silva is still waiting/);
  expect((await ana.click(/^Nudge/)).note).toContain("less than an hour ago");

  await withdraw(ana);

  expect((await office.ledgerOf(ana)).summary).toEqual(["flight cancelled"]);
  expect((await max.click(/^Approve$/, { on: card })).note).toContain("withdrawn");
});

test("a card goes where the manager prefers, and otherwise where they last used Wayleave", async () => {
  const { ana, max } = await office.team();
  const maxInSlack = office.chat.slack.enrol({ email: max.email, name: "Max Oduya" });
  await ask(maxInSlack, "help", /Tell me where/);
  await requestException(ana);
  await maxInSlack.waitFor(/asks for your approval/);

  await maxInSlack.say("profile");
  await maxInSlack.click(/My profile/, { values: { platform: "teams" } });
  await requestException(ana, "ORD to DEN April 6 to 8, no hotel");
  expect((await max.waitFor(/asks for your approval/)).text).toContain("Denver");
  expect(max.messages()).toHaveLength(1);
});

test("an absence that an admin sets moves waiting requests when it begins, to the next manager up", async () => {
  await office.applyPolicy(policy("while_waiting: wait, within_hours: 200"));
  const lena = await office.hire("Lena Park");
  const max = await office.hire("Max Oduya", { manager: lena });
  const ana = await office.hire("Ana Silva", { manager: max });
  await requestException(ana);
  const day = (ahead: number) =>
    new Date(office.nowMs() + ahead * 24 * HOUR).toISOString().slice(0, 10);
  await setAway(office.context, {
    email: max.email,
    absence: { from: day(2), until: day(9) },
  });
  expect((await office.tripOf(ana)).waitingFor).toEqual([max.email]);

  await office.skip(60 * HOUR);
  expect((await office.tripOf(ana)).waitingFor).toEqual([lena.email]);
});

test("Slack's Home tab and a message in Teams list my trips and what waits for me", async () => {
  const { ana, max } = await office.team();
  await requestException(ana);
  await office.settled();
  expect((await ana.openHome()).text).toMatch(/Your trips[^]*Waiting for approval from Max Oduya/);

  await max.click(/^Show/, { on: await ask(max, "my trips", /Waiting for you[^]*Ana Silva/) });
  await office.settled();
  await max.click(/^Approve$/, { on: last(max) });
  await office.settled();
  expect(max.messages().filter(({ text }) => text.includes("Approved by Max Oduya"))).toHaveLength(
    2,
  );
});

test("a price that rose after the approval is not booked ahead of the next one", async () => {
  // Given a request that had to wait, since the fare could be neither voided nor held
  await office.applyPolicy(policy("while_waiting: book, tolerance: 5%"));
  await office.sandboxFails("no-voids");
  await office.sandboxFails("no-holds");
  const { ana, max } = await office.team();
  await requestException(ana);
  const first = await max.waitFor(/asks for your approval/);

  // When it is approved, and the fare is now dearer and can be voided
  await office.skip(3 * HOUR);
  await office.sandboxRecovers();
  await office.sandboxFails("price-rise");
  await max.click(/^Approve$/);

  await max.waitFor(/asks for your approval[^]*price rose/, { after: first });
  expect((await office.ledgerOf(ana)).summary).toEqual(["flight held"]);
});

test("an approver is called by name, and no arranger is told that it goes to themselves", async () => {
  const [vera, walt] = [await office.hire("Vera Lund"), await office.hire("Walt Kerr")];
  const yan = await office.hire("Yan Costa", { manager: walt });
  const arrangers = [vera, walt].map(({ email }) => `{ who: ${email}, for: everyone }`).join();
  await office.applyPolicy(
    `${policy(`approvers: { in_order: [${vera.email}, manager] }`)}arrangers: [${arrangers}]`,
  );
  const told = async (person: ChatPerson) =>
    (await chooseException(person, person === yan ? FLIGHT : `book for ${yan.email}: ${FLIGHT}`))
      .text;

  await ask(yan, "who approves my trips?", "Vera Lund, then your manager");
  expect(await told(vera)).toContain("someone in place of Vera Lund, then Walt Kerr");
  expect(await told(walt)).toContain("Vera Lund, then someone in place of Walt Kerr");
  expect(await told(yan)).toMatch(/(?<!place of )Vera Lund, then Walt Kerr/);
});
