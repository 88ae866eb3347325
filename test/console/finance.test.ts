// The finance role: it sees money, and nothing that anybody typed.
import { parse } from "csv-parse/sync";
import type { Router } from "express";
import { beforeAll, expect, test } from "vitest";
import { GROUPINGS, type Totals } from "../../src/admin/finance/totals.js";
import type { Reports } from "../../src/admin/reports/spend.js";
import { financeRoutes } from "../../src/console/access/finance.js";
import { apiRoutes } from "../../src/console/routes.js";
import type { TripList, TripPage } from "../../src/console/trips.js";
import { ask, FLIGHT } from "../support/journeys.js";
import { useOffice } from "../support/office.js";
import { textOfPdf } from "../support/pdf.js";
import { FINANCE, signIn, type Visitor } from "./visitor.js";

const office = useOffice({ env: () => ({ WAYLEAVE_FINANCE: FINANCE }) });

const POLICY = `
name: With questions
currency: USD
questions:
  purpose: { required: true }
  project: { label: Project code, required: true, format: "PRJ-####" }
  billing: { label: Billed to, required: true, choices: [client, internal] }
rules:
  cabin: { max_cabin: economy }`;

/** Everything that is typed holds this word. */
const PLANTED = /zanzibug/i;
const TYPED = ["purpose", "reason", "question", "reply", "comment"].map((it) => `Zanzibug ${it}`);

const routesOf = ({ stack }: Router): string[] =>
  stack.flatMap(({ route }) =>
    typeof route?.path === "string" ? `${route.stack[0]!.method} ${route.path}` : [],
  );

let fin: Visitor;
let booked: string;
let declined: string;

beforeAll(async () => {
  await office.applyPolicy(POLICY);
  const { ana, max } = await office.team("slack", "slack");
  const ben = await office.hire("Ben Okri", { manager: max });
  for (const person of [ana, ben]) {
    const values = {
      policy_purpose: "Zanzibug purpose",
      policy_project: "PRJ-0042",
      policy_billing: "client",
    };
    await person.click(/^Answer/, { on: await ask(person, FLIGHT, /policy asks for/), values });
    await person.click(/^Request an exception/, { on: await person.waitFor(/within policy/) });
    await person.click(/^Request approval/, { values: { reason: "Zanzibug reason" } });
    await office.settled();
    if (person === ben) await max.click(/^Decline/, { values: { comment: "Zanzibug comment" } });
    else {
      await max.click(/Ask a question/, { values: { question: "Zanzibug question" } });
      await ana.waitFor(/has a question about your request/);
      await ana.say("Zanzibug reply");
      await office.settled();
      await max.click(/^Approve$/);
    }
    await office.settled();
  }
  [booked, declined] = [(await office.tripOf(ana)).id, (await office.tripOf(ben)).id];
  fin = await signIn(office, FINANCE);
});

test("finance is refused every route but those that are listed for it", async () => {
  const listed = routesOf(financeRoutes);
  expect(listed.filter((route) => !route.startsWith("get"))).toEqual([
    "delete /session",
    "post /statement",
  ]);
  const others = routesOf(apiRoutes).filter((route) => !listed.includes(route));
  expect(others).toEqual(expect.arrayContaining(["get /approvals", "get /trips/:id/export"]));

  for (const route of [...others, "get /added-later", "put /budgets"]) {
    const [method = "", path = ""] = route.replace(/:\w+/g, booked).split(" ");
    expect(await fin.refusal(method, path), route).toMatch(/^403 The finance role/);
  }
  expect((await fin.send("post", "/statement", {}, { "X-CSRF-Token": "" })).status).toBe(403);
});

test("nothing that was typed is in anything that finance can read", async () => {
  const admin = await signIn(office);
  const seen = JSON.stringify([
    await admin.get(`/trips/${booked}`),
    await admin.get(`/trips/${declined}`),
  ]);
  for (const text of TYPED) expect(seen).toContain(text);
  const groupings = [...GROUPINGS, "answer:purpose", "answer:project", "answer:billing"];
  const paths = [
    ...routesOf(financeRoutes).flatMap((route) =>
      route.startsWith("get") ? route.slice(4).replace(":id", booked) : [],
    ),
    `/trips/${declined}`,
    ...groupings.map((by) => `/reports/totals?by=${by}`),
  ];

  for (const path of paths) {
    const response = await fin.send("get", path);
    const bytes = Buffer.from(await response.arrayBuffer());
    expect(response.status, path).toBe(200);
    expect(path.endsWith("receipt") ? await textOfPdf(bytes) : String(bytes)).not.toMatch(PLANTED);
  }
  const statement = Buffer.from("Date,Description,Amount\n2027-02-01,Coffee,4.50");
  const matched = JSON.stringify(await fin.post("/statement", statement));
  expect(matched).toContain(booked);
  expect(matched).not.toMatch(PLANTED);
  expect((await fin.get<TripList>("/trips?q=zanzibug")).trips).toEqual([]);
});

test("a trip shows its money and its codes, and no story", async () => {
  const whole = await (await signIn(office)).get<TripPage>(`/trips/${booked}`);

  expect(await fin.get<TripPage>(`/trips/${booked}`)).toMatchObject({
    orders: whole.orders,
    transactions: [{ type: "charge", amount: whole.charged[0] }],
    answers: { purpose: "(withheld)", project: "PRJ-0042", billing: "client" },
    summary: [],
    timeline: [],
  });
});

test("the CSV and the totals keep every column and sum, with free text withheld", async () => {
  const fileOf = async (visitor: Visitor): Promise<Record<string, string>[]> =>
    parse(await (await visitor.send("get", "/reports/finance.csv")).text(), { columns: true });
  const [row] = await fileOf(await signIn(office));
  expect(row).toMatchObject({ Purpose: "Zanzibug purpose", Project: "PRJ-0042" });

  expect(await fileOf(fin)).toEqual([{ ...row, Purpose: "(withheld)" }]);
  expect((await fin.get<Reports>("/reports")).questions).toEqual(["project", "billing"]);
  for (const [question, name] of Object.entries({ purpose: "(withheld)", project: "PRJ-0042" })) {
    const { rows, all } = await fin.get<Totals>(`/reports/totals?by=answer:${question}`);
    expect(rows).toEqual([{ ...all, name }]);
  }
});

test("giving a question a list later does not uncover what was typed before", async () => {
  await office.applyPolicy(POLICY.replace("{ required: true }", "{ choices: [training] }"));

  const { rows } = await fin.get<Totals>("/reports/totals?by=answer:purpose");

  expect(rows.map(({ name }) => name)).toEqual(["(withheld)"]);
});
