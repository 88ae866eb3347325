// "Are you safe?", from the admin's question to the tally, on both platforms and by email.
import { randomUUID } from "node:crypto";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { erasePerson, findPerson } from "../../src/admin/privacy/erasure.js";
import { ownData } from "../../src/admin/privacy/own-data.js";
import { askAgain, askIfSafe, pastQuestions, tallyOf } from "../../src/admin/whereabouts/safety.js";
import { renewLink } from "../../src/delivery/email/mailboxes.js";
import { addGuest } from "../../src/store/people/guests.js";
import { applyRetention } from "../../src/store/trips/retention.js";
import { DATABASE_KINDS } from "../support/database.js";
import {
  book,
  choose,
  chooseException,
  labels,
  last,
  REASON,
  requestException,
} from "../support/journeys.js";
import { linkIn, startMailServer, visit } from "../support/mail.js";
import { HOUR, useOffice } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";

const mail = await startMailServer();
const office = useOffice({ database: DATABASE_KINDS.at(-1), env: () => mail.env });
afterEach(() => mail.recover());
afterAll(() => mail.close());

const NOTE = "Stay away from <!channel> the *river*";
const idOf = async ({ email }: ChatPerson) => (await findPerson(office.engine.db, email))!.id;
const cards = (person: ChatPerson) =>
  person.messages().filter(({ text }) => /Are you safe\?\s|em segurança\?\s/.test(text));
const alertsAbout = (name: string, admin = office.admin) =>
  admin.messages().filter(({ text }) => text.includes(name));

/** The asker is an admin who is not in the settings, as one by single sign-on is not. */
async function asking(people: ChatPerson[], note = "") {
  const rui = await office.hire("Rui Prado", { on: "teams" });
  const request = { id: randomUUID(), people: await Promise.all(people.map(idOf)), note };
  const input = { ...request, q: "San Francisco", date: "2027-03-11" };
  const askedBy = await idOf(rui);
  const counts = await Promise.all([1, 2].map(() => askIfSafe(office.engine, askedBy, input)));
  expect(counts.toSorted((a, b) => a - b)).toEqual([0, people.length]);
  await office.settled();
  const tally = async () => (await office.settled(), tallyOf(office.engine, request.id));
  const standings = async () => (await tally()).answers.map((it) => `${it.name} ${it.standing}`);
  return { id: request.id, rui, tally, standings };
}

async function say(person: ChatPerson, text: string) {
  await person.say(text);
  await office.settled();
  return last(person).text;
}

test("each is asked once, wherever they can be reached, and only the silent are asked again", async () => {
  const ana = await office.hire("Ana Silva");
  const bia = await office.hire("Bia Lima", { on: "teams", locale: "pt-BR" });
  const cy = await office.hire("Cy Young", { on: "nowhere" });
  const dee = await office.hire("Dee Gone");
  await office.dismiss(dee);
  const { id, standings } = await asking([ana, bia, cy, dee], NOTE);

  expect([ana, bia, dee].map((one) => one.messages().map(labels))).toEqual([
    [["I'm safe", "I need help"]],
    [["Estou em segurança", "Preciso de ajuda"]],
    [],
  ]);
  expect(last(ana).text).toContain(NOTE);
  expect(mail.to(cy.email).map(({ subject }) => subject)).toEqual(["Are you safe?"]);
  expect((await office.dump()) + JSON.stringify(office.log.lines)).not.toContain("river");

  expect((await office.admin.click(/^I'm safe/, { on: last(ana) })).note).toMatch(/somebody else/);
  const page = await visit(office, linkIn(mail.to(cy.email)[0]));
  expect((await page.press(/^I'm safe/)).text).toContain("You answered that you are safe");
  expect(await standings()).toEqual([
    "Dee Gone unreachable",
    "Ana Silva silent",
    "Bia Lima silent",
    "Cy Young safe",
  ]);

  expect([await askAgain(office.engine, id, 1), await askAgain(office.engine, id, 1)]).toEqual([
    3, 0,
  ]);
  await office.settled();
  expect([cards(ana).length, cards(bia).length, mail.to(cy.email).length]).toEqual([2, 2, 1]);
  await ana.click(/^I'm safe/, { on: cards(ana)[0]! });
  expect(await say(bia, "estou bem")).toContain("Você respondeu que está em segurança");
  for (const { text } of cards(ana)) expect(text).toContain("You answered that you are safe");
  expect((await pastQuestions(office.engine, 0)).questions[0]).toMatchObject({
    askedBy: "Rui Prado",
    counts: { safe: 3, unreachable: 1, silent: 0, help: 0 },
  });
});

test("a call for help reaches the asker and the admins once, in private, and so does its end", async () => {
  const [eli, fay] = [await office.hire("Eli Novak"), await office.hire("Ada Fay")];
  await book(eli);
  const { rui, tally, standings } = await asking([eli, fay]);
  await office.skip(1000);
  const inChannels = () => JSON.stringify([office.chat.slack.audit(), office.chat.teams.audit()]);
  const before = inChannels();

  await eli.click(/^I need help/, { times: 2, freshIds: true });

  expect(await standings()).toEqual(["Eli Novak help", "Ada Fay silent"]);
  for (const admin of [rui, office.admin])
    expect(alertsAbout("Eli Novak", admin).map(({ text }) => text)).toEqual([
      expect.stringMatching(/Eli Novak needs help[^]*San Francisco, United States/),
    ]);
  expect(last(eli).text).toMatch(/you need help[^]*A message has gone to a travel admin/);

  await say(eli, "room 204, second floor");
  expect(last(rui).text).toContain("room 204, second floor");
  expect(await say(eli, "ok")).toContain("could not tell");
  expect((await tally()).answers[0]).toMatchObject({
    standing: "help",
    said: [expect.any(String)],
  });

  await say(eli, "I'm safe now");
  expect(last(rui).text).toContain("Eli Novak now says that they are safe");
  for (const { text } of cards(eli)) expect(text).toContain("You answered that you are safe");
  await office.skip(1000);
  expect(inChannels()).toBe(before);
});

test("when no admin can be reached, the person is told so, and the page shows it", async () => {
  const gus = await office.hire("Gus Berg");
  const { rui, tally } = await asking([gus]);
  await office.dismiss(rui);
  const admins = office.engine.admins.splice(0, Infinity, "nobody@example.com");
  mail.refuse("recipient", 550, "No such user");

  await gus.click(/^I need help/);
  await office.settled();
  office.engine.admins.splice(0, Infinity, ...admins);

  expect(cards(gus)).toHaveLength(2);
  for (const { text } of cards(gus)) expect(text).toContain("could not reach any travel admin");
  expect((await tally()).answers).toMatchObject([{ standing: "help", isUntold: true }]);
  await gus.click(/^I need help/);
  await office.settled();
  expect(alertsAbout("Gus Berg")).toHaveLength(1);
});

test("a yes is neither a purchase nor an answer while it could be both", async () => {
  const hal = await office.hire("Hal Ito", { on: "teams" });
  await choose(hal);
  const { standings } = await asking([hal]);
  const outcome = async () => [...(await standings()), ...(await office.ledgerOf(hal)).summary];

  // With the question shown last, and then with the terms
  expect(await say(hal, "yes")).toContain("could not tell");
  expect(await say(hal, "book it")).toContain("Check this, then confirm");
  expect(await say(hal, "status")).toContain("Check this, then confirm");
  expect(await say(hal, "yes")).toContain("could not tell");
  expect(await outcome()).toEqual(["Hal Ito silent"]);

  await say(hal, "status");
  await say(hal, "yes, I'm safe");
  expect(await outcome()).toEqual(["Hal Ito safe"]);

  await say(hal, "status");
  await say(hal, "yes");
  expect(await outcome()).toEqual(["Hal Ito safe", "flight confirmed"]);
});

test("with nothing else open a yes counts, and what else they say goes to the admins alone", async () => {
  const [ivy, jo] = [await office.hire("Ivy Chen"), await office.hire("Jo Park")];
  await book(jo);
  const { tally } = await asking([ivy, jo]);

  await say(ivy, "yes");
  expect(await say(jo, "we are in the basement of the hotel")).toContain("could not tell");
  expect(await say(jo, "I'm safe, cancel my flight")).toContain("Nothing else was done");

  expect((await tally()).answers).toMatchObject([
    {
      standing: "safe",
      said: ["we are in the basement of the hotel", "I'm safe, cancel my flight"],
    },
    { standing: "safe", said: [] },
  ]);
  expect((await office.snapshotOf(jo)).state).toBe("booked");
});

test("words that may be a call for help reach the admins, and take back an earlier answer", async () => {
  const [oz, pia] = [await office.hire("Oz Levi"), await office.hire("Pia Roth", { on: "teams" })];
  const { id, rui, standings } = await asking([oz, pia]);
  const told = (name: string) => alertsAbout(name, rui).map(({ text }) => text);

  await say(oz, "stuck at the airport, can you get me a flight home tomorrow");
  await say(pia, "I'm safe, at the office");
  await say(pia, "all good, see you Monday");
  expect(told("Oz Levi")).toEqual([expect.stringMatching(/may need help[^]*stuck at the airport/)]);
  expect(told("Pia Roth")).toEqual([]);

  await say(pia, "I'm ok but my hotel is evacuated");
  expect(last(rui).text).toMatch(/Pia Roth is safe, but[^]*evacuated/);
  expect(await standings()).toEqual(["Oz Levi unclear", "Pia Roth safe"]);

  await say(pia, "my trips");
  expect(await say(pia, "actually no, there's a fire and I can't get out")).toContain(
    "could not tell",
  );
  expect(last(rui).text).toMatch(/Pia Roth may need help[^]*a fire/);
  expect((await pastQuestions(office.engine, 0)).questions[0]?.counts).toMatchObject({
    unclear: 2,
    safe: 0,
  });
  for (const { text } of cards(pia)) expect(text).not.toContain("You answered that you are safe");

  expect(await askAgain(office.engine, id, 1)).toBe(2);
  await office.settled();
  expect(last(oz).text).toContain("no answer from you yet");
  await oz.click(/^I'm safe/);
  expect(await standings()).toEqual(["Pia Roth unclear", "Oz Levi safe"]);
  expect(last(rui).text).toContain("Oz Levi now says that they are safe");
});

test("what nothing understands reaches the admins, whatever else waits, and after Safe too", async () => {
  const { ana, max } = await office.team("slack", "teams");
  const tom = await office.hire("Tom Vale");
  await requestException(ana);
  await choose(tom);
  const { rui, tally } = await asking([tom, max]);
  const passesOn = async (person: ChatPerson, text: string) => {
    expect(await say(person, text)).toMatch(/may need help[^]*admins can see what you wrote/);
    expect(last(rui).text).toMatch(new RegExp(`may need help[^]*${text}`));
  };

  await passesOn(max, "halp");
  await passesOn(tom, "we are in the basement of the hotel");
  await tom.click(/^I'm safe/);
  expect(await say(tom, "status")).toContain("Check this, then confirm");
  await passesOn(tom, "halp");
  await say(max, "decline, she is in hospital");

  expect((await tally()).answers).toMatchObject([
    { standing: "unclear", said: ["halp"] },
    { standing: "unclear", said: [expect.any(String), "halp"] },
  ]);
});

test("words that may be the reason that a trip asked for are told of, and not shown", async () => {
  const rex = await office.hire("Rex Dale", { manager: await office.hire("Una Boss") });
  await chooseException(rex);
  expect((await office.snapshotOf(rex)).state).toBe("reviewing.reason");
  const { rui, tally } = await asking([rex]);

  for (const text of ["my mother is in hospital", "halp"])
    expect(await say(rex, text)).toContain("listed as someone who may need help");

  expect((await tally()).answers).toMatchObject([{ standing: "unclear", said: [] }]);
  expect(alertsAbout("Rex Dale may need help", rui)).toHaveLength(2);
  await rex.click(/^I'm safe/);
  expect(await say(rex, REASON)).toContain("This needs a reason");
  expect((await tally()).answers).toMatchObject([{ standing: "safe", said: [] }]);
  expect(JSON.stringify(rui.messages())).not.toMatch(/mother|halp/);
});

test("questions queue behind other messages, and a call for help before them, when retried too", async () => {
  const sam = await office.hire("Sam Oak");
  const added = vi.spyOn(office.engine.queue, "add");
  const priorities = (lane: RegExp) =>
    added.mock.calls
      .flatMap(([, jobs]) => jobs)
      .filter(({ data }) => lane.test(JSON.stringify(data)))
      .map(({ priority }) => priority);
  const throughOutage = async (act: () => Promise<unknown>) => {
    office.chat.slack.fail({ on: "post", with: "outage" });
    await act();
    await office.settled();
    office.chat.slack.recover();
    await office.skip(HOUR / 60);
  };

  await throughOutage(() => asking([sam]));
  expect(new Set(priorities(/"safety:/))).toEqual(new Set([-1]));
  await throughOutage(() => sam.click(/^I need help/));
  expect(priorities(/^{}$/)).toContain(1);
  expect(new Set(priorities(/"safety-alert:/))).toEqual(new Set([1]));
  added.mockRestore();
});

test("while chat is down, the question goes by email", async () => {
  const kim = await office.hire("Kim Sato");
  office.chat.slack.fail({ on: "post", with: "outage" });
  const { tally } = await asking([kim]);

  for (let tries = 0; tries < 5; tries++) await office.skip(HOUR / 60);

  expect(mail.to(kim.email)).toHaveLength(1);
  expect((await tally()).answers).toMatchObject([{ standing: "silent", isWaiting: false }]);
});

test("a guest, and somebody who has removed the app, are emailed in their language and can answer", async () => {
  const { db, people } = office.engine;
  const nuno = await office.hire("Nuno Reis", { on: "teams", locale: "pt-BR" });
  await nuno.uninstall();
  await office.settled();
  const guest = { id: randomUUID(), email: "jane@example.org", name: "Jane Doe" };
  await addGuest(db, { ...guest, language: "en" }, await people.get(await idOf(nuno)));
  await renewLink(office.engine, await people.get(guest.id), "member");
  const { standings } = await asking([nuno, office.chat.slack.person(guest.email)]);

  await (await visit(office, linkIn(mail.to(nuno.email)[0]))).press(/^Estou em segurança/);
  const page = await (await visit(office, linkIn(mail.to(guest.email)[0]))).press(/^I need help/);

  expect(page.text).toContain("A message has gone to a travel admin");
  expect(await standings()).toEqual(["Jane Doe help", "Nuno Reis safe"]);
});

test("a person's export has their answer, and erasure and retention remove it", async () => {
  const { db, vault } = office.engine;
  const [lia, mo] = [await office.hire("Lia Moreau"), await office.hire("Mo Farah")];
  const { id, rui, tally } = await asking([lia, mo], "Call me on arrival");
  await say(lia, "I need help, my ankle is broken");
  const exported = async (person: ChatPerson) =>
    JSON.stringify((await ownData(office.context, (await findPerson(db, person.email))!)).safety);
  const sealed = async () => {
    await office.settled();
    const digests = (await db.sealed.findMany()).map(({ digest }) => digest);
    return JSON.stringify([...(await vault.open(digests)).values()]);
  };
  expect(await exported(lia)).toMatch(/"help".*ankle/);
  expect(await exported(rui)).toContain("Call me on arrival");

  await erasePerson(office.context, lia.email);
  expect(await sealed()).not.toMatch(/Moreau|ankle/);
  await erasePerson(office.context, rui.email);
  expect(await sealed()).not.toContain("Call me on arrival");
  expect(await tally()).toMatchObject({ note: null, answers: [{ name: "Mo Farah" }] });

  await applyRetention(office.context, office.nowMs() - HOUR);
  expect(await db.safetyCheck.count({ where: { id } })).toBe(1);
  await applyRetention(office.context, office.nowMs() + HOUR);
  expect([await db.safetyAnswer.count(), await db.card.count({ where: { tripId: id } })]).toEqual([
    0, 0,
  ]);
  expect(await sealed()).not.toContain("Are you safe?");
  expect((await mo.click(/^I'm safe/)).note).toContain("no longer kept");
});
