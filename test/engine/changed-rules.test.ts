// The policy and the directory can change while a trip is under way.
import { expect, test } from "vitest";
import { applyPolicy } from "../../src/admin/policy.js";
import { verifyExport } from "../../src/audit/verify.js";
import { exportTrip } from "../../src/admin/trips/audit-export.js";
import {
  ask,
  book,
  choose,
  FLIGHT,
  labels,
  last,
  requestException,
  withdraw,
} from "../support/journeys.js";
import { HOUR, useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";

const office = useOffice();

const policy = (rules: string, more = "") =>
  `name: Test\ncurrency: USD\n${more}\nrules: { ${rules} }`;
const NOTHING_FLIES = policy("freeze: { max_per_segment: 1, outcome: forbid }");
const ALL_NEED_APPROVAL = policy("fare: { max_per_segment: 1 }");
const ECONOMY = "cabin: { max_cabin: economy }";

async function verification(person: ChatPerson) {
  const file = await exportTrip(office.context, (await office.tripOf(person)).id);
  return verifyExport(JSON.parse(JSON.stringify(file)));
}

test("Book on an earlier list chooses nothing that the policy now forbids", async () => {
  const ana = await office.hire("Ana Silva");
  const list = await ask(ana, FLIGHT);
  await office.applyPolicy(NOTHING_FLIES);

  expect((await ana.click(/^Book/, { on: list })).note).toContain("policy has changed");

  expect((await office.tripOf(ana)).state).toBe("choosing");
  expect(labels(await ana.waitFor(/WL-/)).filter((label) => label.startsWith("Book"))).toEqual([]);
  expect(await verification(ana)).toMatchObject({ ok: true });
});

test.each(["Confirm", "a typed yes"])(
  "%s buys nothing that the policy now forbids",
  async (how) => {
    const ana = await office.hire("Ana Silva");
    const review = await choose(ana);
    await office.applyPolicy(NOTHING_FLIES);

    await (how === "Confirm" ? ana.click(/^Confirm/, { on: review }) : ana.say("yes"));

    expect((await office.ledgerOf(ana)).orders).toEqual([]);
    expect(ana.transcript()).toContain("policy has changed");
    expect(await office.tripOf(ana)).toMatchObject({ state: "choosing" });
    expect(await verification(ana)).toMatchObject({ ok: true });
  },
);

test("a choice that now needs approval is put to the traveller again, and then to the manager", async () => {
  const { ana, max } = await office.team();
  const review = await choose(ana);
  await office.applyPolicy(ALL_NEED_APPROVAL);

  await ana.click(/^Confirm/, { on: review });
  expect((await office.ledgerOf(ana)).orders).toEqual([]);
  await ana.click(/^Confirm/, {
    on: await ana.waitFor(/This needs a reason/),
    values: { reason: "A customer's launch" },
  });
  await max.click(/^Approve$/);

  expect((await office.ledgerOf(ana)).summary).toEqual(["flight confirmed"]);
  expect(await verification(ana)).toMatchObject({ ok: true });
});

test("a new policy that asks nothing more of a choice does not hold it up", async () => {
  const ana = await office.hire("Ana Silva");
  const list = await ask(ana, FLIGHT);
  await office.applyPolicy(policy(ECONOMY));
  await ana.click(/^Book/, { on: list });
  const review = await ana.waitFor(/Check this, then confirm/);
  await office.applyPolicy(policy(`${ECONOMY}, hotel: { max_per_night: 90 }`));

  await ana.click(/^Confirm/, { on: review });

  expect((await office.ledgerOf(ana)).summary).toEqual(["flight confirmed"]);
  expect(await verification(ana)).toMatchObject({ ok: true });
});

test("a change to a booking is judged by the current policy", async () => {
  const ana = await office.hire("Ana Silva");
  await book(ana);
  await ana.waitFor(/Flight confirmation/);
  await office.applyPolicy(NOTHING_FLIES);

  await ana.say("a day later");

  expect((await office.snapshotOf(ana)).state).toBe("choosing");
  expect(labels(last(ana)).filter((label) => /^(Book|Request)/.test(label))).toEqual([]);
});

test("an approver's offer cannot be taken once the policy forbids it", async () => {
  const { ana, max } = await office.team("slack", "slack");
  await requestException(ana);
  await max.click(/^Offer another/, { leaveOpen: true });
  await max.submit({ option: max.form()!.submit!.fields[0]!.options![0]!.value });
  await office.applyPolicy(NOTHING_FLIES);

  expect((await ana.click(/^Confirm this option/)).note).toContain("own request still waits");

  expect((await office.ledgerOf(ana)).summary).toEqual(["flight held"]);
  expect((await max.click(/^Offer another/, { leaveOpen: true })).note).toMatch(/no other option/i);
  await withdraw(ana);
});

test("after a new policy, listing what an approver could offer stores no listing", async () => {
  const { ana, max } = await office.team("slack", "slack");
  await requestException(ana);
  await office.settled();
  await office.applyPolicy(policy(ECONOMY));
  const listings = () => office.engine.db.listing.count();
  const before = await listings();

  await max.click(/^Offer another/, { leaveOpen: true });

  expect(max.form()!.submit!.fields[0]!.options!.length).toBeGreaterThan(1);
  expect(await listings()).toBe(before);
  await withdraw(ana);
});

test("a waiting request keeps its policy, and applying another says how many do", async () => {
  const { ana, max } = await office.team();
  await requestException(ana);
  const card = await max.waitFor(/asks for your approval/);

  const draft = { yaml: NOTHING_FLIES, tables: {} };
  expect(await applyPolicy(office.context, draft)).toMatchObject({ waiting: 1 });
  await max.click(/^Approve$/, { on: card });

  expect((await office.ledgerOf(ana)).summary).toEqual(["flight confirmed"]);
});

test("a request moves to the traveller's new manager, and the former one can no longer approve", async () => {
  const { ana, max } = await office.team();
  const nia = await office.hire("Nia Newboss");
  await requestException(ana);
  const card = await max.waitFor(/asks for your approval/);
  const { deadline } = await office.tripOf(ana);

  await office.relist(ana, { manager: nia });

  expect(await office.tripOf(ana)).toMatchObject({ waitingFor: [nia.email], deadline });
  expect(last(max).text).toMatch(/Max Oduya no longer approves this[^]*waiting for Nia Newboss/);
  expect((await max.click(/^Approve$/, { on: card })).note).toContain("changed nothing");
  await ana.click(/^Nudge/);
  await office.skip(HOUR);
  expect(max.transcript()).not.toContain("still waiting");

  await nia.click(/^Approve$/);
  expect((await office.ledgerOf(ana)).summary).toEqual(["flight confirmed"]);
  expect(nia.transcript()).toMatch(/Approved by Nia Newboss, (?!for)/);
  expect(await verification(ana)).toMatchObject({ ok: true });
});

test("a click that comes before the import's follow-up is checked against the directory too", async () => {
  const { ana, max } = await office.team();
  const nia = await office.hire("Nia Newboss");
  await requestException(ana);
  const card = await max.waitFor(/asks for your approval/);
  await office.engine.db.person.update({
    where: { email: ana.email },
    data: { manager: { connect: { email: nia.email } } },
  });

  await max.click(/^Approve$/, { on: card });

  expect(await office.tripOf(ana)).toMatchObject({ waitingFor: [nia.email] });
});

test("someone who leaves a role's group loses that yes, and keeps the one they hold as manager", async () => {
  const max = await office.hire("Max Oduya", { groups: "Treasury" });
  const ana = await office.hire("Ana Silva", { manager: max });
  await office.applyPolicy(
    policy(
      `${ECONOMY}, comfort: { max_cabin: economy, approvers: treasury }`,
      "roles: { treasury: { directory_group: Treasury } }",
    ),
  );
  await requestException(ana);
  const tess = await office.hire("Tess Treasurer", { groups: "Treasury" });

  await office.relist(max, { groups: "" });
  await max.click(/^Approve$/);

  expect(await office.tripOf(ana)).toMatchObject({ waitingFor: [tess.email] });
});

test("a request whose traveller is left with no manager goes to the admins", async () => {
  const { ana, max } = await office.team();
  await office.hire("Bea Costa", { manager: max });
  await requestException(ana);
  await max.waitFor(/asks for your approval/);

  await office.relist(ana, { manager: null });

  expect((await office.tripOf(ana)).waitingFor).toEqual([office.admin.email]);
});
