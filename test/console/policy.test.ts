import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { Draft, Review } from "../../src/admin/policy-editing/drafts.js";
import type { Trial } from "../../src/admin/policy-editing/try-trip.js";
import { applyPolicy } from "../../src/admin/policy.js";
import { erasePerson } from "../../src/admin/privacy/erasure.js";
import { ownData } from "../../src/admin/privacy/own-data.js";
import type { Activity } from "../../src/console/overview.js";
import type { Comparison, PolicyPage, Replayed } from "../../src/console/policy.js";
import { HEAD, STARTER, TABLES } from "../policy/shipped.js";
import { ask, book, FLIGHT } from "../support/journeys.js";
import { useOffice } from "../support/office.js";
import { signIn } from "./visitor.js";

const office = useOffice();

async function open(yaml?: string) {
  const admin = await signIn(office);
  const page = await admin.get<PolicyPage>("/policy");
  return { admin, page, draft: { basedOn: page.version, yaml: yaml ?? page.yaml } };
}

test("a failing example stops an apply until its update is accepted, and never stops a replay", async () => {
  await book(await office.hire("Ana Silva"));
  const { admin, draft } = await open(STARTER.replace("600", "20"));

  const { updates, problems } = await admin.post<Review>("/policy/check", draft);

  expect([updates.length, problems]).toEqual([1, []]);
  expect((await admin.post<Replayed>("/policy/replay", draft)).changes).toMatchObject([
    { change: "needs_approval" },
  ]);
  expect(await admin.refusal("post", "/policy/apply", draft)).toMatch(/^422.*example/);
  await admin.post("/policy/apply", { ...draft, changes: updates[0]!.fix.changes, note: "Thrift" });
  expect((await admin.get<PolicyPage>("/policy")).versions[0]).toMatchObject({
    note: "Thrift",
    author: expect.any(String),
  });
});

test("a draft that a colleague has overtaken is refused until it has their change too", async () => {
  const { admin, draft } = await open(STARTER.replace("350", "349"));
  await admin.post("/policy/apply", { ...draft, yaml: STARTER.replace("600", "650") });

  expect(await admin.refusal("post", "/policy/apply", draft)).toMatch(/^409 .*undo their change/);
  await admin.post("/policy/apply", await admin.post<Draft>("/policy/catch-up", draft));

  expect((await open()).page.yaml).toBe(STARTER.replace("350", "349").replace("600", "650"));
});

test("a rollback is a new version that says so, and brings its per-diem table back", async () => {
  const yaml = readFileSync(
    new URL("../../examples/policies/us-federal-agency.yaml", import.meta.url),
    "utf8",
  );
  const agency = await applyPolicy(office.engine, { yaml, tables: TABLES });
  const { version: replaces } = await applyPolicy(office.engine, { yaml: STARTER });
  const { admin } = await open();
  const back = { number: agency.number, replaces };

  await admin.post("/policy/rollback", back);

  expect(Object.keys((await office.engine.policies.current()).source.tables)).toEqual([
    "gsa-fy2026-excerpt.csv",
  ]);
  expect((await open()).page.versions.slice(0, 2)).toMatchObject([
    { number: agency.number + 2, version: agency.version, restores: agency.number },
    { author: null, note: null, restores: null },
  ]);
  expect((await admin.get<Activity>("/activity")).actions.map(({ detail }) => detail)).toContain(
    `Version ${agency.number + 2}, a rollback to version ${agency.number}`,
  );
  expect(
    (await admin.get<Comparison>("/policy/compare?from=0")).alterations.map(({ title }) => title),
  ).toContain("Rule “Hotel”");
  expect(await admin.refusal("post", "/policy/rollback", { ...back, number: 0 })).toMatch(/^409/);
  expect(await admin.refusal("post", "/policy/rollback", { ...back, number: 999 })).toMatch(
    /^422 There is no version 999/,
  );
});

test("an author's notes are in their export, and go with their name when they are erased", async () => {
  const { email } = await office.hire("Olga Berg");
  await applyPolicy(office.engine, { yaml: HEAD, by: email, note: "As agreed" });
  const person = await office.engine.db.person.findUniqueOrThrow({ where: { email } });
  expect((await open()).page.versions[0]).toMatchObject({ author: "Olga Berg" });
  expect((await ownData(office.engine, person)).policyVersions).toMatchObject([
    { note: "As agreed" },
  ]);

  await erasePerson(office.engine, email);

  expect(JSON.stringify((await open()).page.versions)).not.toMatch(/Olga|As agreed/);
});

test("a sample trip gets each policy's verdict, with the people who would be asked", async () => {
  const max = await office.hire("Max Oduya");
  const ravi = await office.hire("Ravi Menon", { manager: max });
  const { admin, draft } = await open(`${HEAD}roles: { finance: [${ravi.email}, ${max.email}] }
groups: { ghosts: {} }
rules:
  hotel: { max_per_night: [{ place: "Oxford, UK", limit: 200 }], approvers: finance }
  town: { for: flights, to: "Reading, UK", outcome: forbid }
  late: { min_notice_days: 7, outcome: warn }`);
  const trial = (sample: object, who = "ravi menon") =>
    admin.post<Trial>("/policy/try", { ...draft, who, sample });

  expect(await trial({ kind: "hotel", to: "Oxford, UK", price: "1,200" })).toMatchObject({
    traveller: "Ravi Menon",
    draft: {
      outcome: "approval",
      rules: [{ title: "Hotel", why: expect.stringContaining("1,000.00 USD over") }],
      steps: [["Max Oduya (Finance)"]],
    },
    current: { outcome: "approval", steps: [["Max Oduya (their manager)"]] },
  });
  expect(
    await trial({ kind: "flight", from: "Boston", to: "Reading, UK", price: "900" }, ""),
  ).toMatchObject({
    draft: { outcome: "forbid", steps: [] },
    current: { steps: [["their manager"]] },
  });
  for (const sample of [
    { kind: "car", to: "Denver" },
    { kind: "train", from: "Paris", to: "Lyon" },
  ])
    expect((await trial({ ...sample, price: "50", notice: "3" })).draft.outcome).toBe("warn");
  expect((await admin.post<Review>("/policy/check", draft)).advice).toMatchObject([
    { message: expect.stringContaining("“ghosts”, which matches nobody") },
  ]);

  const refusal = (change: object, who = "") =>
    admin.refusal("post", "/policy/try", {
      ...draft,
      who,
      sample: { kind: "flight", from: "Rome", to: "Oslo", price: "1", ...change },
    });
  expect(await refusal({}, "Nobody Atall")).toMatch(/^422 Nobody called/);
  expect(await refusal({ to: "Olsoo" })).toMatch(/^422 "Olsoo" is not/);
  expect(await refusal({ price: "cheap" })).toMatch(/^422 "cheap" is not an amount/);
  expect(await refusal({ notice: "-1" })).toMatch(/^422 Give the days ahead/);
  expect(await refusal({ date: "1999-01-01" })).toMatch(/^422 Choose a date/);
  expect(await refusal({ returns: "9999-12-31" })).toMatch(/^422 The return/);
});

test("a sample flight says when its guessed time decides, and nobody is asked twice or about their own trip", async () => {
  const nora = await office.hire("Nora Quist");
  const lena = await office.hire("Lena Fischer", { manager: nora });
  const { admin, draft } = await open(`${HEAD}rules:
  cabin: { max_cabin: [{ segment_time: over 8h, limit: business }, { limit: economy }] }
  big: { max_trip_total: 1, approvers: { in_order: [${lena.email}, manager] } }`);
  const trial = (change: object, yaml = draft.yaml.replace(/ {2}big.*/, "")) =>
    admin.post<Trial>("/policy/try", {
      ...draft,
      yaml,
      who: lena.email,
      sample: {
        kind: "flight",
        from: "Chicago",
        cabin: "business",
        price: "900 dollars",
        ...change,
      },
    });

  expect(await trial({ to: "London" })).toMatchObject({
    turnsOnTime: true,
    trip: expect.stringContaining("about 8 h"),
  });
  expect(await trial({ to: "Tokyo" })).toMatchObject({ turnsOnTime: false });
  expect(await trial({ to: "London", takes: "7h53" })).toMatchObject({
    turnsOnTime: false,
    draft: { outcome: "approval" },
  });
  expect((await trial({ to: "Tokyo" }, draft.yaml)).draft.steps).toEqual([
    [`Nora Quist (standing in for ${lena.email})`],
  ]);

  await office.applyPolicy(draft.yaml);
  const list = await ask(lena, FLIGHT, /Nora Quist/);
  expect(list.text).toContain(`someone in place of Lena Fischer, then Nora Quist`);
});

test("the form takes amounts and regions as they are said, and gives the address of someone named", async () => {
  const { email } = await office.hire("Petra Novak");
  const { admin, draft } = await open(
    `${HEAD}rules: { hotel: { max_per_night: [{ place: Rome, limit: 1 }] } }`,
  );
  const { form } = await admin.post<Review>("/policy/check", draft);
  const rule = form!.rules[0]!;
  const check = (place: string, limit: string, approvers = "") => {
    rule.limits[0]!.cases = [{ when: [{ key: "place", value: place }], limit }];
    rule.fields["approvers"] = approvers;
    return admin.post<Review>("/policy/check", { ...draft, form });
  };
  const mistake = async (...typed: Parameters<typeof check>) =>
    (await check(...typed)).problems[0]?.message;

  expect(await check("Benelux, Japan", "250 euros a night")).toMatchObject({
    yaml: expect.stringContaining("limit: 250 euros }"),
    problems: [],
    meanings: [["Benelux, Japan", "Benelux: Belgium, Luxembourg, Netherlands; Japan"]],
  });
  expect(await mistake("Rome", "250 a day")).toMatch(/not an amount/);
  expect(await mistake("elsewhere in Europe", "250")).toMatch(/^Write only "Europe", beneath/);
  expect(await mistake("Rome", "250", " petra novak")).toBe(
    `Give "petra novak" by email address: ${email}.`,
  );
});
