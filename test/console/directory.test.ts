// The People page's lists, and the first run's checklist.
import { expect, test } from "vitest";
import type { LookedUp } from "../../src/admin/directory/look-up.js";
import type { FirstRun } from "../../src/admin/first-run/steps.js";
import type { Activity } from "../../src/console/overview.js";
import type { Directory } from "../../src/console/people/directory.js";
import type { PersonPage } from "../../src/console/people/person.js";
import { book } from "../support/journeys.js";
import { HOUR, useOffice } from "../support/office.js";
import { signIn, type Visitor } from "./visitor.js";

// The checks would ask the public address whether it answers.
const office = useOffice({ env: () => ({ WAYLEAVE_PUBLIC_URL: "" }) });
const RUN = { run: true };

const names = async (admin: Visitor, query: string) =>
  (await admin.get<Directory>(`/people?${query}`)).people.map(({ name }) => name);
const idOf = async ({ email }: { email: string }) =>
  (await office.engine.db.person.findUniqueOrThrow({ where: { email } })).id;

test("the checklist asks outside services only on demand, and ends with the first trip", async () => {
  const admin = await signIn(office);
  const states = ({ steps }: FirstRun) => steps.map(({ state }) => state).join(" ");
  const look = async () => states(await admin.get<FirstRun>("/first-run"));
  const signIns = () => office.chat.slack.calls().filter(({ name }) => name === "auth.test").length;
  const before = signIns();
  expect(await look()).toBe("unchecked to_do unchecked to_do unchecked to_do");
  expect(signIns()).toBe(before);

  office.chat.slack.fail({ on: "auth.test", with: { error: "invalid_auth" } });
  const failing = await admin.post<FirstRun>("/first-run/check", RUN);
  expect(states(failing)).toBe("to_do to_do unchecked to_do done to_do");
  expect(failing.steps[0]!.findings).toMatchObject([{ fix: expect.stringContaining("SLACK_BOT") }]);
  const { SLACK_BOT_TOKEN, SLACK_SIGNING_SECRET, MicrosoftAppPassword } = office.chat.env();
  for (const secret of [SLACK_BOT_TOKEN, SLACK_SIGNING_SECRET, MicrosoftAppPassword])
    expect(JSON.stringify(failing)).not.toContain(secret!);

  const { ana } = await office.team();
  await office.applyPolicy("name: Ours\ncurrency: USD\n");
  expect(await look()).toBe("to_do done unchecked done done to_do");
  await admin.post("/first-run/check", RUN);
  expect(await look()).toBe("done done done done done to_do");
  await office.skip(HOUR);
  expect(await look()).toBe("unchecked done unchecked done unchecked to_do");

  await book(ana);
  await office.settled();
  expect(await look()).toBe("");
  await ana.click(/^Cancel booking/);
  await ana.click(/^Confirm cancellation/);
  expect((await office.tripOf(ana)).status).toBe("cancelled");
  expect(await look()).toBe("");
});

test("search takes a name in any order, case or spelling of accents", async () => {
  await office.hire("Owen Pritchård");
  const admin = await signIn(office);

  expect(await names(admin, "q=PRITCHARD,+owen")).toEqual(["Owen Pritchård"]);
});

test("someone with no manager, or one who has left, is listed until they get one", async () => {
  const top = await office.hire("Tia Quill");
  const boss = await office.hire("Bo Quill", { manager: top });
  const report = await office.hire("Rae Quill", { manager: boss });
  const admin = await signIn(office);
  expect(await names(admin, "only=no_manager&q=quill")).toEqual(["Tia Quill"]);

  await admin.post(`/people/${await idOf(boss)}`, { active: false });
  expect(await names(admin, "only=no_manager&q=quill")).toEqual(["Rae Quill", "Tia Quill"]);
  expect(await names(admin, "only=left&q=quill")).toEqual(["Bo Quill"]);

  await admin.post(`/people/${await idOf(report)}`, { manager: "Tia Quill" });
  expect(await names(admin, "only=no_manager&q=quill")).toEqual(["Tia Quill"]);
  expect(await names(admin, "only=edited&q=quill")).toEqual(["Bo Quill", "Rae Quill"]);
  const { actions } = await admin.get<Activity>("/activity");
  expect(actions[0]).toMatchObject({ about: { name: "Rae Quill" }, detail: "manager" });
  expect(actions[1]).toMatchObject({ about: { name: "Bo Quill" }, action: "deactivated_person" });
  expect(JSON.stringify(await office.engine.db.adminAction.findMany())).not.toContain("Quill");
});

test("nobody is said to be out of reach until chat has said so of their present addresses", async () => {
  const nell = await office.hire("Nell Nowhere", { on: "nowhere" });
  const admin = await signIn(office);
  const unreachable = () => names(admin, "only=unreachable");
  expect(await unreachable()).toEqual([]);

  office.chat.slack.fail({ on: "auth.test", with: 500, times: Infinity });
  expect(await admin.refusal("post", "/people/look-up", RUN)).toContain("nobody was looked up");
  office.chat.slack.recover();
  office.chat.slack.fail({ on: "users.lookupByEmail", with: 429, times: Infinity });
  expect((await admin.post<LookedUp>("/people/look-up", RUN)).unanswered).toBeGreaterThan(0);
  expect(await unreachable()).toEqual([]);

  office.chat.slack.recover();
  expect(await admin.post<LookedUp>("/people/look-up", RUN)).toMatchObject({ unanswered: 0 });
  expect(await admin.get<Directory>("/people?only=unreachable")).toMatchObject({
    counts: { unreachable: 1, not_looked_up: 0 },
    people: [{ unreachable: { fixes: [expect.stringContaining("In Slack"), expect.any(String)] } }],
  });

  const advice = JSON.stringify(await admin.get("/people?only=unreachable"));
  expect(advice).not.toMatch(/Entra|Graph|docs\/|setup policy/);

  office.chat.slack.enrol({ email: "nell@example.org", name: "Nell Nowhere" });
  await admin.post(`/people/${await idOf(nell)}`, { aliases: "nell@example.org" });
  const counts = async () => (await admin.get<Directory>("/people")).counts;
  expect(await counts()).toMatchObject({ unreachable: 0, not_looked_up: 1 });
  await admin.post("/people/look-up", RUN);
  expect(await counts()).toMatchObject({ unreachable: 0, not_looked_up: 0 });
});

test("a person's page says which fields the next import sets, and that is what it does", async () => {
  const uma = await office.hire("Uma Usual", { home: "Narnia", groups: "Sales" });
  await office.hire("Val Valid", { home: "ORD" });
  const admin = await signIn(office);
  const path = `/people/${await idOf(uma)}`;
  await admin.post(path, { groups: "Legal", grade: "L4", homeAirport: "LIS" });
  const { id } = await admin.post<{ id: string }>("/people", {
    name: "Wes",
    email: "w@example.com",
  });
  expect(await admin.get<PersonPage>(path)).toMatchObject({
    lastImport: { listedThem: true },
    fields: {
      groups: { isImported: true, edit: { was: "Sales" } },
      grade: { isImported: false },
      homeAirport: { isImported: false },
    },
  });
  expect((await admin.get<PersonPage>(`/people/${id}`)).lastImport?.listedThem).toBe(false);

  await office.relist(uma, {});

  expect((await admin.get<PersonPage>(path)).fields).toMatchObject({
    groups: { value: "Sales", edit: null },
    grade: { value: "L4", edit: { was: "" } },
    homeAirport: { value: "LIS" },
  });
  expect(await admin.get<PersonPage>(`/people/${id}`)).toMatchObject({ active: false });
  expect(await names(admin, "only=edited&q=wes")).toEqual([]);
});

test("a long directory comes a page at a time", async () => {
  const data = Array.from({ length: 130 }, (_, n) => ({
    id: `zed${n}`,
    email: `zed${n}@example.com`,
    name: `Zed ${n}`,
    inDirectory: true,
  }));
  await office.engine.db.person.createMany({ data });
  const admin = await signIn(office);

  const first = await admin.get<Directory>("/people?q=zed");
  const rest = await admin.get<Directory>(`/people?q=zed&after=${first.people.at(-1)!.id}`);

  expect([first.more, rest.more]).toEqual([true, false]);
  expect([...first.people, ...rest.people].map(({ id }) => id).sort()).toEqual(
    data.map(({ id }) => id).sort(),
  );
});
