// What provisioning does to travellers, approvers and admins.
import { beforeAll, expect, test } from "vitest";
import { importPeople } from "../../src/admin/people.js";
import { erasePersonalData, exportPersonalData } from "../../src/admin/privacy/operations.js";
import { releasePeople } from "../../src/admin/scim/release.js";
import { checkScim } from "../../src/app/doctor/integrations/scim.js";
import { mayBeEmailed } from "../../src/delivery/email/mailboxes.js";
import type { Activity } from "../../src/console/overview.js";
import type { PersonPage } from "../../src/console/people/person.js";
import { addGuest } from "../../src/store/people/guests.js";
import { detailsOf } from "../../src/store/people/people.js";
import { scimHealth } from "../../src/store/scim/health.js";
import { AUDITOR, signIn, WITH_AUDITOR } from "../console/visitor.js";
import { ask, book, choose, FLIGHT, requestException } from "../support/journeys.js";
import { ADMIN, useOffice } from "../support/office.js";
import {
  connect,
  managedBy,
  replace,
  WORK,
  workEmail,
  type Body,
  type Provider,
} from "./provider.js";

const office = useOffice(WITH_AUDITOR);
let idp: Provider;
beforeAll(async () => void (idp = await connect(office)));

const known = (email: string) => office.engine.db.person.findUniqueOrThrow({ where: { email } });
const setActive = (user: Body, active: boolean) =>
  idp.patch(user, { op: "replace", value: { active } });
const readdress = (user: Body, email: string) =>
  idp.refusal("PATCH", `/Users/${user.id}`, [replace('emails[type eq "work"].value', email)]);
const load = (...rows: string[]) =>
  importPeople(office.context, Buffer.from(["email,name,manager", ...rows].join("\n")), {
    dryRun: false,
    allowUnknownManagers: false,
    allowMassDeactivation: true,
    admins: [],
  });

test("someone from the file keeps their id, trip, manager and details, and the file then leaves them alone", async () => {
  const max = await office.hire("Max Oduya");
  const ana = await office.hire("Anastasia Silva", {
    manager: max,
    home: "ORD",
    groups: "pilots;legal",
  });
  await book(ana);
  const before = await known(ana.email);
  expect(await idp.find(`userName eq "${ana.email}"`)).toEqual([]);
  await idp.group("Legal");

  const user = await idp.create("asilva@corp.example.com", "Ana Silva", {
    ...workEmail(ana.email),
    [WORK]: { department: "Sales" },
  });
  await office.dismiss(ana);

  const after = await known(ana.email);
  expect(user.id).toBe(before.id);
  expect(after).toMatchObject({
    name: "Ana Silva",
    active: true,
    department: "Sales",
    managerId: before.managerId,
    homeAirport: "ORD",
    aliases: ["asilva@corp.example.com"],
    groups: ["pilots"],
  });
  expect(detailsOf(after, office.context.cipher)).toMatchObject({
    givenName: "Anastasia",
    birthDate: "1988-04-17",
  });
  expect(await office.tripsOf(ana)).toMatchObject([{ status: "booked" }]);
  await idp.group("Pilots");
  expect((await known(ana.email)).groups).toEqual([]);
});

test("someone known only from chat can book once provisioned, not once deactivated, and again once back", async () => {
  const neo = await office.hire("Neo Newcomer", { unlisted: true });
  await ask(neo, FLIGHT, /Only people in the company directory/);
  const { id } = await known(neo.email);

  const user = await idp.create(neo.email, "Neo Newcomer");
  const flights = await ask(neo, FLIGHT, /Flights within policy/);
  await setActive(user, false);

  expect(user.id).toBe(id);
  expect((await neo.click(/^Book/, { on: flights })).note).toContain("only active, full members");
  await office.settled();
  await setActive(user, true);
  await ask(neo, "ORD to BOS April 6 to 8, no hotel", /Flights within policy/);
});

test("a deactivated approver's request moves on, and a deleted traveller's booking is an admin's case", async () => {
  const boss = await office.hire("Bo Boss");
  const max = await office.hire("Max Leaver", { manager: boss });
  const ana = await office.hire("Ana Waiting", { manager: max });
  const user = await idp.create(max.email, "Max Leaver");
  await book(max);
  await requestException(ana);
  const card = await max.waitFor(/Ana Waiting/);

  await idp.ok("DELETE", `/Users/${user.id}`);

  expect((await max.click(/^Approve/, { on: card })).note).toContain("only active, full members");
  await boss.waitFor(/Ana Waiting/);
  await office.admin.waitFor(/Max Leaver has left the company, and has a trip booked/);
  await office.relist(max, { name: "Max Stale" });
  expect(await known(max.email)).toMatchObject({ name: "Max Leaver", active: false });
  expect((await idp.create(max.email, "Max Leaver")).id).toBe(user.id);
});

test("a reactivated approver gets the request back, and Activity has each change of status", async () => {
  const boss = await office.hire("Bo Above");
  const max = await office.hire("Max Slip", { manager: boss });
  const ana = await office.hire("Ana Patient", { manager: max });
  const user = await idp.create(max.email, "Max Slip");
  await requestException(ana);
  await max.waitFor(/Ana Patient/);
  await setActive(user, false);
  const standIns = await boss.waitFor(/Ana Patient/);

  await setActive(user, true);
  await office.skip(5000);

  expect((await office.tripOf(ana)).waitingFor).toEqual([max.email]);
  expect((await ana.waitFor(/Nudge/)).text).toContain("Max Slip is back");
  await boss.click(/^Approve$/, { on: standIns });
  expect((await office.tripOf(ana)).status).toBe("awaiting_approval");
  await max.click(/^Approve$/);
  expect((await office.tripOf(ana)).status).toBe("booked");

  await idp.ok("DELETE", `/Users/${user.id}`);
  const { actions } = await (await signIn(office)).get<Activity>("/activity");
  expect(
    actions.filter(({ about }) => about?.id === user.id).map((it) => `${it.name} ${it.action}`),
  ).toEqual(["de", "re", "de"].map((it) => `API token "Okta" ${it}activated_person`));
});

test("a provider's default of US English does not turn a Briton's dates around", async () => {
  const gina = await office.hire("Gina Brit");
  const address = 'addresses[type eq "work"].country';
  const user = await idp.create(gina.email, "Gina Brit", { locale: "en-US" });
  await idp.patch(user, replace(address, "GB"));

  await ask(gina, "LHR to EDI 05/06, one way, no hotel", /Jun 5|5 Jun/);

  await idp.patch(user, replace("locale", "pt_BR"));
  expect((await idp.personOf(user)).locale).toBe("pt-BR");
  await idp.patch(user, replace("locale", "en_US"));
  expect((await idp.personOf(user)).locale).toBeNull();
});

test("the name that Entra gives a deleted user is no address of theirs", async () => {
  const user = await idp.create("hal@example.com", "Hal Hand");
  const freed = `${"5b50642d".repeat(4)}hal@example.com`;

  await idp.patch(user, replace("active", "False"), replace("userName", freed));

  expect(await idp.personOf(user)).toMatchObject({ email: "hal@example.com", aliases: [] });
  expect(await idp.find(`userName eq "${freed}"`)).toEqual([user.id]);
});

test("a second provider is told how to take someone over, and their page promises nothing meanwhile", async () => {
  await office.hire("Any One");
  const user = await idp.create("kim@example.com", "Kim Moved", managedBy("Ben By Name"));
  const admin = await signIn(office);
  const page = () => admin.get<PersonPage>(`/people/${user.id}`);
  expect(await page()).toMatchObject({ awaitedManager: "Ben By Name", lastImport: {} });
  const again = { userName: "km@corp.example.com", name: user.name, ...workEmail(user.userName) };

  expect(await idp.refusal("POST", "/Users", again)).toMatch(
    /^409.*wayleave people release kim@example.com/,
  );
  await releasePeople(office.context, { email: user.userName });

  expect(await page()).toMatchObject({ awaitedManager: null, lastImport: null });
  expect((await idp.ok("POST", "/Users", again)).id).toBe(user.id);
});

test("a review that was open when they left buys nothing", async () => {
  const ana = await office.hire("Ana Late");
  const user = await idp.create(ana.email, "Ana Late");
  const review = await choose(ana);

  await idp.patch(user, replace("active", "False"));

  expect((await ana.click(/^Confirm/, { on: review })).note).toContain("only active, full members");
  expect((await office.ledgerOf(ana)).orders).toEqual([]);
});

test("a waiting request follows a new manager", async () => {
  const { ana, max } = await office.team("slack", "slack");
  const nia = await office.hire("Nia Next");
  const user = await idp.create(ana.email, "Ana Silva", managedBy(max.email));
  await requestException(ana);
  await max.waitFor(/Ana Silva/);

  await idp.patch(user, replace("manager", nia.email));
  await office.skip(5000);

  await nia.click(/^Approve/, { on: await nia.waitFor(/Ana Silva/) });
  expect((await office.tripOf(ana)).status).toBe("booked");
});

test("a console session ends with a deactivation, and does not come back", async () => {
  const audrey = await signIn(office, AUDITOR);
  const user = await idp.create(AUDITOR, "Audrey Auditor");
  expect((await audrey.send("get", "/session")).status).toBe(200);

  await setActive(user, false);
  await setActive(user, true);

  expect((await audrey.send("get", "/session")).status).toBe(401);
});

test("a changed email takes neither an admin's rights nor a colleague's chat account", async () => {
  const listed = await office.hire("Vic Listed");
  const contractor = await office.hire("Con Tractor", { unlisted: true });
  await ask(contractor, "help", /Tell me where/);
  const home = { type: "home", primary: true, value: ADMIN };
  const mal = await idp.create("mal@example.com", "Mal Lory", { emails: [home] });

  expect(await readdress(mal, ADMIN)).toMatch(
    /^409 uniqueness: WAYLEAVE_ADMINS lists ada@example.com/,
  );
  expect(await readdress(mal, listed.email)).toMatch(
    /^409 uniqueness: .* belongs to another active person/,
  );
  expect(await readdress(mal, contractor.email)).toMatch(
    /^409 uniqueness: Someone else already uses/,
  );
  expect(await idp.personOf(mal)).toMatchObject({ email: "mal@example.com", aliases: [] });

  await idp.ok("PUT", `/Users/${mal.id}`, { ...mal, ...workEmail(listed.email), active: false });
  expect(await idp.personOf(mal)).toMatchObject({ email: "mal@example.com", active: false });
  const forged = await idp.create("eve@example.com", "Eve Dropper", workEmail(listed.email));
  expect((await idp.personOf(forged)).aliases).toEqual([]);
});

test("someone renamed in chat first gets their account back when the identity provider follows", async () => {
  const user = await idp.create("rita.old@example.com", "Rita Old");
  const rita = await office.hire("Rita New", { unlisted: true });
  await ask(rita, FLIGHT, /Only people in the company directory/);

  await idp.patch(user, replace("userName", rita.email), replace("name.familyName", "New"));

  await ask(rita, FLIGHT, /Flights within policy/);
  expect((await known(rita.email)).id).toBe(user.id);
});

test("a guest is not listed, and once hired keeps nothing of their sponsor's", async () => {
  const sponsor = await idp.create("sal@example.com", "Sal Sponsor", {
    [WORK]: { department: "Talent" },
  });
  const guest = {
    id: "guest-1",
    email: "gia@elsewhere.test",
    name: "Gia Guest",
    language: "en" as const,
  };
  await addGuest(office.engine.db, guest, await idp.personOf(sponsor));
  expect(await idp.find('userName sw "gia"')).toEqual([]);
  expect((await idp.send("GET", "/Users/guest-1")).status).toBe(404);

  const user = await idp.create(guest.email, guest.name);

  expect(await idp.personOf(user)).toMatchObject({
    id: guest.id,
    inDirectory: true,
    department: null,
    groups: [],
  });
});

test("a guest whom a file or an admin hires keeps nothing of their sponsor's either", async () => {
  const boss = await office.hire("Bo Sponsor");
  const sponsor = await known((await office.hire("Sid Host", { manager: boss })).email);
  for (const id of ["filed", "typed"]) {
    const guest = { id, email: `${id}@elsewhere.test`, name: "Gus Guest", language: "en" as const };
    await addGuest(office.engine.db, guest, { ...sponsor, department: "Talent" });
  }

  await load("filed@elsewhere.test,Gus Guest,");
  await (
    await signIn(office)
  ).post("/people", { email: "typed@elsewhere.test", name: "Gus Guest" });

  for (const id of ["filed", "typed"]) {
    expect(await idp.personOf({ id })).toMatchObject({
      inDirectory: true,
      managerId: null,
      department: null,
      groups: [],
    });
  }
});

test("a file's row with an address that has since changed makes no second person", async () => {
  await load("una.old@example.com,Una Old,");
  const user = await idp.create("una.old@example.com", "Una Old", workEmail("una.old@example.com"));
  const renamed = replace('emails[type eq "work"].value', "una.new@example.com");
  await idp.patch(user, renamed, replace("userName", "una"), replace("name.familyName", "New"));

  await load("una.old@example.com,Una Old,", "vi@example.com,Vi Under,una.old@example.com");

  expect(await office.engine.db.person.count({ where: { name: { startsWith: "Una " } } })).toBe(1);
  expect((await known("vi@example.com")).managerId).toBe(user.id);
  // The old address opens nothing, and can go to someone else
  expect((await idp.personOf(user)).aliases).toEqual([]);
  expect(await idp.find('emails[type eq "work"].value eq "una.old@example.com"')).toEqual([]);
  await load("una.old@example.com,Ursula Other,");
  expect((await known("una.old@example.com")).name).toBe("Ursula Other");
});

test("an erasure also clears a manager who was sent, but never linked", async () => {
  const chatter = await office.hire("Cato Chatonly", { unlisted: true });
  await ask(chatter, "help", /Tell me where/);
  const top = await idp.create("topaz@example.com", "Topaz Circle");
  const under = await idp.create("uma@example.com", "Uma Circle", managedBy(top.id));
  await idp.patch(top, replace("manager", { value: under.id, displayName: "Uma Circle" }));
  const sent = managedBy({ value: chatter.email, displayName: "Cato Chatonly" });
  const report = await idp.create("ria@example.com", "Ria Report", sent);

  for (const email of [chatter.email, "uma@example.com"])
    await erasePersonalData(office.context, { email, dryRun: false });

  const left = JSON.stringify([await idp.read(report), await idp.read(top), await office.dump()]);
  for (const gone of [chatter.email, "Chatonly", "Uma Circle"]) expect(left).not.toContain(gone);
});

test("a newcomer who is given a leaver's address inherits nothing", async () => {
  const leaver = await idp.create("j.smith@example.com", "John Smith", { externalId: "00u1" });
  await setActive(leaver, false);
  const name = { givenName: "Jo", familyName: "Smythe" };

  expect(
    await idp.refusal("PUT", `/Users/${leaver.id}`, { ...leaver, name, externalId: "00u2" }),
  ).toMatch(/^409.*wayleave people release j.smith@example.com/);
  expect(await releasePeople(office.context, { email: "j.smith@example.com" })).toEqual({
    released: 1,
  });
  const newcomer = await idp.create("j.smith@example.com", "Jo Smythe");

  expect(newcomer.id).not.toBe(leaver.id);
  expect((await known("j.smith@example.com")).id).toBe(newcomer.id);
});

test("an export has what was sent, and an erasure leaves none of it, even in a report's record", async () => {
  const erin = await idp.create("erin@example.com", "Erin Gone", { title: "Cartographer" });
  const report = await idp.create(
    "rob@example.com",
    "Rob Report",
    managedBy({ value: erin.userName, displayName: "Erin Gone" }),
  );
  const group = await idp.group("Maps", erin);
  expect(await exportPersonalData(office.context, { email: erin.userName })).toMatchObject({
    fromIdentityProvider: { title: "Cartographer" },
  });

  const { remains } = await erasePersonalData(office.context, {
    email: erin.userName,
    dryRun: false,
  });

  expect(remains.join()).toContain("identity provider");
  expect((await idp.send("GET", `/Users/${erin.id}`)).status).toBe(404);
  expect(
    JSON.stringify([await idp.read(report), await idp.read(group), await office.dump()]),
  ).not.toMatch(/erin@|Erin Gone/);
});

test("doctor names who cannot book or has no manager, and a file can supply the manager", async () => {
  const user = await idp.create("no-address", "Nat Nomail");
  const report = await idp.create("wes@example.com", "Wes Waiting", managedBy("fay@example.com"));
  const withEmail = { ...office.engine, hasEmail: true };
  expect(await mayBeEmailed(withEmail, await idp.personOf(user))).toBe(false);
  const fix = async () => checkScim(await scimHealth(office.engine.db))[0]?.fix;
  expect(await fix()).toMatch(
    /no work email.*: no-address\n.*theirs is unknown.*: wes@example.com/,
  );

  await load("fay@example.com,Fay Filed,", "gil@example.com,Gil Filed,wes@example.com");
  await idp.ok("DELETE", `/Users/${user.id}`);

  expect((await idp.personOf(report)).managerId).toBe((await known("fay@example.com")).id);
  expect((await known("gil@example.com")).managerId).toBe(report.id);
  expect(await fix()).toBeNull();
});
