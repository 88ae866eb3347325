import { describe, expect, test } from "vitest";
import { setAway } from "../../src/admin/away.js";
import { labels, last, requestException } from "../support/journeys.js";
import { HOUR, useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";
import { expectVerified } from "../support/verified.js";

const office = useOffice({ env: () => ({ WAYLEAVE_TIME_ZONE: "Asia/Tokyo" }) });
const ASKS = /Ana Silva asks for your approval/;

async function goAway(person: ChatPerson, delegate: ChatPerson, until = "2027-03-01") {
  await setAway(office.context, {
    email: person.email,
    absence: { until, delegate: delegate.email },
  });
  await office.settled();
}

async function comeBack(person: ChatPerson) {
  await person.say("I'm back");
  await person.waitFor(/Welcome back/);
  await office.settled();
}

describe.each(["slack", "teams"] as const)("an approver in %s", (on) => {
  test("gets a waiting request back, and nobody is later told that they are away", async () => {
    const lena = await office.hire("Lena Park");
    const max = await office.hire("Max Oduya", { on, manager: lena });
    const dee = await office.hire("Dee Legate");
    const ana = await office.hire("Ana Silva", { manager: max });
    await requestException(ana);
    const { id } = await max.waitFor(ASKS);
    const card = () => max.messages().find((message) => message.id === id)!;
    await goAway(max, dee);
    expect(labels(card())).toEqual([]);

    await comeBack(max);

    expect(labels(card())).toContain("Approve");
    expect(last(max).text).toMatch(/Ana Silva's request is with you again/);
    expect(last(dee).text).toMatch(/Max Oduya is back[^]*Now waiting for Max Oduya/);
    expect(labels(last(dee))).toEqual([]);
    expect(last(ana).text).toMatch(/Max Oduya is back[^]*from Max Oduya/);
    expect(ana.messages()[0]!.text).not.toContain("is away");

    while (!lena.messages().some(({ text }) => ASKS.test(text))) await office.skip(3 * HOUR);
    expect(last(lena).text).toContain("Max Oduya hasn't answered");
    expect(last(lena).text + last(ana).text).not.toContain("is away");
    await max.click(/^Approve$/, { on: card() });
    expect((await office.tripOf(ana)).status).toBe("booked");
    expect(card().text).toMatch(/Approved by Max Oduya, \w{3}, Feb/);
    await expectVerified(office.context, (await office.tripOf(ana)).id);
  });
});

test("an absence that runs out hands over a request that was made during it", async () => {
  await office.applyPolicy(`
name: Patient
currency: USD
approval: { within_hours: 120, while_waiting: wait }
rules:
  cabin: { max_cabin: economy }`);
  const { ana, max } = await office.team();
  const dee = await office.hire("Dee Legate");
  await goAway(max, dee, new Date(office.nowMs()).toISOString().slice(0, 10));
  await requestException(ana);
  expect((await office.tripOf(ana)).waitingFor).toEqual([dee.email]);

  await office.skip(36 * HOUR);

  expect((await office.tripOf(ana)).waitingFor).toEqual([max.email]);
  expect((await max.waitFor(ASKS)).text).not.toContain("is away");
});

test("a request that was passed on twice returns to its first approver, and stays", async () => {
  const { ana, max } = await office.team();
  const [dee, pat] = [await office.hire("Dee Legate"), await office.hire("Pat Reyes")];
  await requestException(ana);
  await max.waitFor(ASKS);
  await goAway(max, dee);
  await goAway(dee, pat);
  expect((await office.tripOf(ana)).waitingFor).toEqual([pat.email]);

  await comeBack(max);
  await comeBack(dee);

  expect((await office.tripOf(ana)).waitingFor).toEqual([max.email]);
});

test("times are in each reader's own zone, or else the company's, and name it", async () => {
  const max = await office.hire("Max Oduya", { timeZone: "America/Los_Angeles" });
  const noor = await office.hire("Noor Haddad", { on: "teams", timeZone: undefined });
  const [ana, bia] = [
    await office.hire("Ana Silva", { manager: max }),
    await office.hire("Bia Costa", { manager: noor }),
  ];

  await requestException(ana);
  await requestException(bia);

  expect((await ana.waitFor(/Waiting for approval/)).text).toMatch(/\d [AP]M CST/);
  expect((await max.waitFor(ASKS)).text).toMatch(/Decide by.*\d [AP]M PST[^]*Local times/s);
  expect((await noor.waitFor(/asks for your approval/)).text).toMatch(/\d [AP]M GMT\+9/);
});
