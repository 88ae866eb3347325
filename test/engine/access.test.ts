import { describe, expect, onTestFinished, test } from "vitest";
import { ask, book, choose, FLIGHT, last, requestException } from "../support/journeys.js";
import { useOffice } from "../support/office.js";

const office = useOffice();

function letMembersBook() {
  office.engine.whoMayBook = "members";
  onTestFinished(() => void (office.engine.whoMayBook = "directory"));
}

function makeSuppliersReal() {
  const flights = office.engine.suppliers.flights.map((one) => ({
    ...one,
    capabilities: { ...one.capabilities, real: true },
  }));
  office.engine.suppliers = { flights, hotels: [] };
}

describe.each(["slack", "teams"] as const)("in %s", (on) => {
  test("an unsigned request, or one from another organisation, changes nothing", async () => {
    const ana = await office.hire("Ana Silva", { on });
    const stranger = await office.hire("Sam Stranger", { on, foreign: true });

    expect((await ana.say(FLIGHT, { signature: "missing" })).status).toBe(401);
    await stranger.say(FLIGHT);
    expect([...(await office.tripsOf(ana)), ...(await office.tripsOf(stranger))]).toEqual([]);
  });

  test.each(["guest", "external"] as const)(
    "a %s cannot book, even if the directory lists them",
    async (standing) => {
      const gus = await office.hire("Gus Guest", { on, standing });
      await gus.say(FLIGHT);

      expect(await office.tripsOf(gus)).toEqual([]);
      expect(gus.transcript()).toMatch(/Sorry/);
    },
  );

  test("only the traveller's clicks count on their trip, and only the approver's on the card", async () => {
    const { ana, max } = await office.team(on, on);
    const eve = await office.hire("Eve Other", { on });
    await requestException(ana);
    const card = await max.waitFor(/asks for your approval/);

    expect((await eve.click(/^Approve$/, { on: card })).note).toContain(
      "not waiting for your answer",
    );
    expect((await ana.click(/^Approve$/, { on: card })).note).toContain("their own trip");
    expect((await max.click(/^Cancel/, { on: await ana.waitFor(/^Cancel/) })).note).toContain(
      "Only the traveller",
    );
    expect((await office.tripOf(ana)).status).toBe("awaiting_approval");
  });

  test("a message that is delivered twice starts one trip", async () => {
    const ana = await office.hire("Ana Silva", { on });
    await (await ana.say(FLIGHT, { times: 2 })).redeliver();

    expect(await office.tripsOf(ana)).toHaveLength(1);
    expect(ana.messages()).toHaveLength(1);
  });
});

test("a forged click cannot choose a forbidden fare, or a fare that is not in the list", async () => {
  const ana = await office.hire("Ana Silva");
  const list = await ask(ana, FLIGHT);
  const { id } = await office.tripOf(ana);
  const row = await office.engine.db.listing.findFirstOrThrow({ where: { tripId: id } });
  const { entries } = await office.engine.listings.get(row.id);

  for (const index of [
    entries.findIndex(({ verdict }) => verdict.standing === "forbidden"),
    9999,
  ]) {
    const tamper = (action: string) => JSON.stringify({ ...JSON.parse(action), index });
    expect((await ana.click(/^Book/, { on: list, tamper })).note).toContain("nothing changed");
  }
  expect((await ana.click(/^Book/, { on: list, tamper: () => "{" })).note).toContain(
    "don't recognise",
  );
  expect((await office.tripOf(ana)).state).toBe("choosing");
});

test("someone who has left the directory can no longer book", async () => {
  const ana = await office.hire("Ana Silva");
  const review = await choose(ana);
  await office.dismiss(ana);

  expect((await ana.click(/^Confirm/, { on: review })).note).toContain("only active, full members");
  expect((await office.ledgerOf(ana)).orders).toEqual([]);
});

test.each(["slack", "teams"] as const)(
  "in %s, a member who is missing from the directory cannot start a trip, and can ask for help",
  async (on) => {
    const neo = await office.hire("Neo Newcomer", { on, unlisted: true });

    await ask(neo, FLIGHT, /Only people in the company directory can book/);
    await neo.click(/form/i, { on: await ask(neo, "help", /Tell me where/), leaveOpen: true });
    await neo.submit({ from: "ORD", to: "SFO", depart: "2027-03-10" });
    expect(await office.tripsOf(neo)).toEqual([]);

    await neo.say("talk to a person");
    await office.admin.waitFor(/Neo Newcomer/);
  },
);

test("a choice that they made while all members could book cannot be confirmed afterwards", async () => {
  letMembersBook();
  const neo = await office.hire("Neo Newcomer", { unlisted: true });
  await neo.click(/^Book/, {
    on: await ask(neo, FLIGHT),
    values: { birthDate: "1995-05-05", gender: "Male", phone: "+14155550100" },
  });
  office.engine.whoMayBook = "directory";

  expect((await neo.click(/^Confirm \d/)).note).toContain("company directory");
  expect((await office.ledgerOf(neo)).orders).toEqual([]);
});

test("where all members may book, someone missing from the directory can in the sandbox", async () => {
  letMembersBook();
  const neo = await office.hire("Neo Newcomer", { unlisted: true });
  await neo.click(/^Book/, {
    on: await ask(neo, FLIGHT),
    values: { birthDate: "1995-05-05", gender: "Male", phone: "+14155550100" },
  });
  await neo.click(/^Confirm \d/);

  expect((await office.ledgerOf(neo)).summary).toEqual(["flight confirmed"]);
});

test("with real money, they book only after an admin's yes, which is asked for once", async () => {
  letMembersBook();
  makeSuppliersReal();
  const neo = await office.hire("Neo Newcomer", { unlisted: true });
  await neo.click(/^Book/, {
    on: await ask(neo, FLIGHT),
    values: { birthDate: "1995-05-05", gender: "Male", phone: "+14155550100" },
  });
  await neo.click(/^Confirm \d/);
  expect((await office.ledgerOf(neo)).orders).toEqual([]);
  expect(last(office.admin).text).toContain("not in the company directory");

  await office.admin.click(/^Approve$/);
  await office.settled();
  await book(neo, "ORD to DEN April 6 to 8, no hotel");
  expect((await office.ledgerOf(neo)).summary).toEqual(["flight confirmed", "flight confirmed"]);
});

test("people's words stay text on the approver's card, and stay out of the audit channel and the log", async () => {
  const max = await office.hire("Max Oduya");
  const ana = await office.hire("Ana Silva", { manager: max });
  const reason = "<!here> *knee surgery* <https://evil.example|click>";
  await requestException(ana, FLIGHT, reason);

  const card = await max.waitFor(/asks for your approval/);
  expect(card.text).toContain(reason);
  expect(JSON.stringify(card.payload)).not.toMatch(/"type":"mrkdwn","text":"[^"]*<[!h]/);
  expect((await office.auditOf(ana)).text).not.toContain("surgery");
  expect(JSON.stringify(office.log.lines) + (await office.dump())).not.toContain("surgery");
});
