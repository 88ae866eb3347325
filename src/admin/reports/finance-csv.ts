// The CSV for finance: a row for each ticket and room, streamed.
import { setImmediate } from "node:timers/promises";
import { z } from "zod";
import type { Engine } from "../../engine/engine.js";
import { booksForReal } from "../../suppliers/ports.js";
import { CSV_START, csvLine, type Cell } from "../../spreadsheet/write-csv.js";
import { orderDetailSchema } from "../../store/reports/facts.js";
import { notesOn, ordersBought, peopleById } from "../../store/reports/lists.js";
import type { Months } from "../../store/reports/totals.js";
import { toDecimal } from "../../travel/money.js";

const BATCH = 500;

const COLUMNS = [
  "Bought on",
  "Trip",
  "Traveller",
  "Email",
  "Department",
  "Cost centre",
  "Kind",
  "Supplier",
  "Airline or hotel",
  "Confirmation",
  "Tickets",
  "Status",
  "Route",
  "Starts",
  "Ends",
  "Charged",
  "Airline credit",
  "Currency",
  "In policy",
  "Rules broken",
  "CO2 kg",
  "Sandbox",
];

export async function financeCsvLines(
  engine: Engine,
  period: Months,
): Promise<AsyncIterable<string>> {
  return lines(engine, period, await questionsEverAsked(engine));
}

/** The answers to the policy's questions. A purpose given in passing counts as one. */
export function answersFrom(purpose: unknown, answers: unknown): Record<string, string> {
  return {
    ...(typeof purpose === "string" && { purpose }),
    ...z.record(z.string(), z.string()).safeParse(answers).data,
  };
}

/** A question that the policy has since dropped still has its answers on older trips. */
async function questionsEverAsked({ policies }: Engine): Promise<string[]> {
  const names = new Set(["purpose"]);
  for (const version of new Set((await policies.history()).map((applied) => applied.version))) {
    for (const { name } of (await policies.byVersion(version)).questions) names.add(name);
  }
  return [...names];
}

async function* lines(
  engine: Engine,
  { from, to }: Months,
  questions: string[],
): AsyncIterable<string> {
  const { db, vault } = engine;
  const heading = (name: string): string =>
    name.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase());
  yield CSV_START + csvLine([...COLUMNS, ...questions.map(heading)]);
  for await (const batch of ordersBought(db, { from: `${from}-01`, to: `${to}-31` }, BATCH)) {
    const orders = booksForReal(engine) ? batch.filter(({ real }) => real) : batch;
    const travellerIds = orders.map(({ travellerId }) => travellerId);
    const tripIds = orders.map(({ tripId }) => tripId);
    const people = await peopleById(db, travellerIds);
    const notes = await notesOn(db, tripIds);
    const sealed = await vault.open(
      [...notes.values()].flatMap(({ purpose, answers }) => [purpose ?? [], answers ?? []].flat()),
    );
    const rows = orders.map((order): Cell[] => {
      const { currency, co2Kg } = order;
      const person = people.get(order.travellerId);
      const { inPolicy = null, rules = [], purpose, answers } = notes.get(order.tripId) ?? {};
      const given = answersFrom(sealed.get(purpose ?? ""), sealed.get(answers ?? ""));
      const amount = (minorUnits: bigint): Cell => ({
        number: toDecimal({ amountMinorUnits: Number(minorUnits), currency }),
      });
      return [
        order.boughtOn,
        order.tripId,
        person?.name ?? "",
        person?.email ?? "",
        order.department ?? "",
        { code: order.costCentre ?? "" },
        order.kind,
        order.supplier,
        order.vendor,
        { code: order.confirmation },
        { code: orderDetailSchema.parse(order.detail).tickets.join(" ") },
        order.status,
        order.route,
        order.startsOn,
        order.endsOn,
        amount(order.charged),
        amount(order.credit),
        currency,
        inPolicy === null ? "" : inPolicy ? "yes" : "no",
        rules.join(", "),
        co2Kg === null ? "" : { number: String(co2Kg) },
        order.real ? "no" : "yes",
        ...questions.map((name) => ({ code: new Map(Object.entries(given)).get(name) ?? "" })),
      ];
    });
    yield rows.map(csvLine).join("");
    // The embedded database answers in microtasks, which would starve every other request.
    await setImmediate();
  }
}
