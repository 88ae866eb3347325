// What a trip's page says of who approved it, and of whether its record can be trusted.
import { beforeAll, expect, test } from "vitest";
import { setAway } from "../../src/admin/away.js";
import { erasePersonalData } from "../../src/admin/privacy/operations.js";
import type { TripCheck } from "../../src/admin/trips/verify.js";
import type { TripPage } from "../../src/console/trips.js";
import { ask, book, requestException, withdraw } from "../support/journeys.js";
import { useOffice } from "../support/office.js";
import { AUDITOR, signIn, tamperWith, WITH_AUDITOR, type Visitor } from "./visitor.js";

const office = useOffice(WITH_AUDITOR);
let auditor: Visitor;
beforeAll(async () => void (auditor = await signIn(office, AUDITOR)));

const pageOf = (id: string) => auditor.get<TripPage>(`/trips/${id}`);
const verify = (id: string, head = "") =>
  auditor.get<TripCheck>(`/trips/${id}/verify?head=${encodeURIComponent(head)}`);

async function approved() {
  const { ana, max } = await office.team();
  await requestException(ana);
  await max.click(/^Approve$/);
  return { ana, id: (await office.tripOf(ana)).id };
}

test("the page says who is asked, and then who approved, for whom, up to how much and for which rule", async () => {
  const { ana, max } = await office.team();
  const dee = await office.hire("Dee Legate");
  await setAway(office.context, {
    email: max.email,
    absence: { from: "2027-02-01", until: "2027-02-10", delegate: dee.email },
  });
  await requestException(ana);
  const { id, deadline } = await office.tripOf(ana);
  expect((await pageOf(id)).signOffs).toMatchObject([
    { outcome: "waiting", names: ["Dee Legate"], at: deadline },
  ]);

  await dee.click(/^Approve$/);

  const [ticket] = (await office.ledgerOf(ana)).orders;
  const page = await pageOf(id);
  expect(page.signOffs).toMatchObject([
    {
      outcome: "approved",
      names: ["Dee Legate"],
      onBehalfOf: "Max Oduya",
      price: [ticket!.total],
      upTo: [(await office.snapshotOf(ana)).trip.parts[0]!.approved],
      rules: expect.arrayContaining([expect.stringContaining("Economy only")]),
    },
  ]);
  expect(JSON.stringify([page.signOffs, page.timeline])).not.toMatch(/gate\b(?<!Legate)|ceiling/i);
});

test("an approval before shopping is shown on another trip that draws on it", async () => {
  await office.applyPolicy(
    "name: All\ncurrency: USD\napproval: { every_trip: manager }\nrules:\n  cabin: { max_cabin: economy }",
  );
  const { ana, max } = await office.team();
  const words = "Can I go from ORD to SFO March 10 to 12, no hotel, about 3,000 dollars?";
  await ana.click(/^Confirm asking/, { on: await ask(ana, words, /Wayleave's estimate/) });
  await max.click(/^Approve$/, { on: await max.waitFor(/asks to travel/) });
  const first = await office.tripOf(ana);

  await book(ana, "new trip: ORD to SFO March 10 to 12, no hotel");

  const second = await office.tripOf(ana);
  expect(second.id).not.toBe(first.id);
  expect((await pageOf(second.id)).signOffs).toMatchObject([
    {
      outcome: "approved",
      subject: "before_shopping",
      names: ["Max Oduya"],
      upTo: [{ amountMinorUnits: 3000_00 }],
      tripId: first.id,
    },
  ]);
});

test("an auditor verifies a trip, with or without the audit thread's line", async () => {
  const { ana, id } = await approved();
  const line = (await office.auditOf(ana)).replies.at(-1)!.text.split("\n").at(-1)!;

  const [plain, vouched] = [await verify(id), await verify(id, line)];

  expect(plain).toMatchObject({ result: "passed", toDo: [] });
  expect(plain.checked.join()).toMatch(/worked out again.*just as it is stored/);
  expect(plain.notChecked.join()).toContain("paste the fingerprint");
  expect(vouched.checked.join()).toContain("The fingerprint matches");
  expect(await verify(id, "0".repeat(64))).toMatchObject({ result: "failed", step: null });
  expect(await auditor.refusal("get", `/trips/${id}/verify?head=abc`)).toMatch(/^400 That is not/);
});

test("an altered approval is named by its step, even if every hash after it was made anew", async () => {
  const [crude, careful] = [await approved(), await approved()];

  const seq = await tamperWith(office, crude.id);
  const rehashedSeq = await tamperWith(office, careful.id, { rehash: true });

  expect((await pageOf(crude.id)).audit.intact).toBe(false);
  expect(await verify(crude.id)).toMatchObject({
    result: "failed",
    headline: `Step ${seq} has been altered since it was recorded.`,
    step: { seq, what: "a decision" },
    toDo: expect.arrayContaining([expect.stringContaining("Export the record")]),
  });
  expect((await pageOf(careful.id)).audit.intact).toBe(true);
  expect(await verify(careful.id)).toMatchObject({
    result: "failed",
    headline: expect.stringContaining(`Step ${rehashedSeq} is not what Wayleave would have done`),
  });
});

test("altered text fails the check, and erased text is said not to have been checked", async () => {
  const { ana } = await office.team();
  await requestException(ana);
  await withdraw(ana);
  const { id } = await office.tripOf(ana);
  await erasePersonalData(office.context, { email: ana.email, dryRun: false });
  await office.settled();
  const other = await approved();
  const digest = (await office.snapshotOf(other.ana)).trip.reason!;
  await office.engine.db.sealed.update({ where: { digest }, data: { body: new Uint8Array(64) } });

  expect(await verify(id)).toMatchObject({
    result: "passed",
    notChecked: expect.arrayContaining([expect.stringMatching(/texts were erased/)]),
  });
  expect(JSON.stringify((await pageOf(other.id)).timeline)).toContain("has been altered");
  expect(await verify(other.id)).toMatchObject({
    result: "failed",
    headline: expect.stringContaining("cannot be read"),
  });
});
