// A period's transactions as CSV or JSON, streamed. Each cell comes from what its row has kept, and
// never from today's directory or policy, so a closed month's file stays the same.
import sql from "sql-template-tag";
import { CSV_START, csvLine, type Cell } from "../../spreadsheet/write-csv.js";
import type { Page, Paging } from "../../store/db/page.js";
import {
  entriesPage,
  isIn,
  pagesOfEntries,
  surveyOf,
  type BookEntry,
  type EntryKey,
  type Period,
  type Survey,
} from "../../store/transactions/period.js";
import { travellerSchema } from "../../store/transactions/rows.js";
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import type { Staff } from "../../delivery/ports.js";
import { toDecimal, type Money } from "../../travel/money.js";
import { ledgerAccountFor } from "../../trip/booking/ledger-accounts.js";
import { LongAnswer } from "../operation.js";
import { escapeControls } from "../plain-text.js";
import { answersOn, digestsOf, questionsOf } from "./answers.js";
import type { ExportedTransaction } from "./transaction-shape.js";
import { answersShown, bookkeepingIn, type Bookkeeping } from "./bookkeeping.js";

type Ports = Pick<Stores, "db" | "vault" | "policies"> & Pick<Staff, "company">;

export async function transactionsFile(
  ports: Ports,
  period: Period,
  format: "csv" | "json",
  shown?: Bookkeeping["shown"],
): Promise<LongAnswer<Omit<Survey, "policyVersions">>> {
  const { policyVersions, ...survey } = await surveyOf(ports.db, period);
  const pages = shown ? showing(exported(ports, period), shown) : exported(ports, period);
  const questions = await questionsOf(ports.policies, policyVersions);
  return new LongAnswer(format === "csv" ? asCsv(pages, questions) : asJson(pages), survey);
}

/** Oldest first. */
export async function pageOfTransactions(
  ports: Ports,
  period: Period,
  paging: Paging<EntryKey>,
): Promise<Page<ExportedTransaction, EntryKey>> {
  const { items: rows, last } = await entriesPage(ports.db, isIn(period), paging);
  return { items: await itemsOf(ports, rows), last };
}

/** With no free text, which could be someone's reason. */
export async function transactionForWebhook(
  ports: Ports,
  id: string,
): Promise<ExportedTransaction | null> {
  for await (const rows of pagesOfEntries(ports.db, sql`id = ${id}`)) {
    const [item] = await itemsOf(ports, rows);
    const { shown } = await bookkeepingIn(ports.policies);
    if (item) return { ...item, answers: answersShown(item.answers, shown) };
  }
  return null;
}

async function* exported(ports: Ports, period: Period): AsyncIterable<ExportedTransaction[]> {
  for await (const rows of pagesOfEntries(ports.db, isIn(period))) yield await itemsOf(ports, rows);
}

async function itemsOf(ports: Ports, rows: BookEntry[]): Promise<ExportedTransaction[]> {
  const travellers = rows.flatMap(({ traveller }) => traveller ?? []);
  const opened = await ports.vault.open([...travellers, ...digestsOf(rows)]);
  return Promise.all(rows.map((row) => itemOf(ports, opened, row)));
}

async function itemOf(
  { policies, company }: Ports,
  opened: Map<string, unknown>,
  row: BookEntry,
): Promise<ExportedTransaction> {
  const person = travellerSchema.optional().parse(opened.get(row.traveller ?? ""));
  const { currency, taxMinorUnits: tax, companyAmountMinorUnits: converted } = row;
  return {
    id: row.id,
    at: row.at.toISOString(),
    type: row.type,
    tripId: row.tripId,
    amount: { amountMinorUnits: row.amountMinorUnits, currency },
    value: { amountMinorUnits: row.valueMinorUnits, currency },
    tax: tax === null ? null : { amountMinorUnits: tax, currency },
    companyAmount:
      converted === null ? null : { amountMinorUnits: converted, currency: row.companyCurrency },
    rate: row.rate,
    rateDate: row.rateDate,
    rateSource: row.rateSource,
    ledgerAccount: row.ledgerAccount ?? ledgerAccountFor(company.ledgerAccounts, row),
    day: row.day,
    boughtOn: row.boughtOn,
    source: row.source,
    traveller: person?.email ?? null,
    name: person?.name ?? null,
    department: row.department,
    costCentre: row.costCentre,
    legalEntity: row.legalEntity,
    answers: Object.fromEntries(await answersOn(policies, opened, row)),
    kind: row.kind,
    supplier: row.supplier,
    vendor: row.vendor,
    confirmation: row.confirmation,
    tickets: row.tickets,
    status: row.status,
    route: row.route,
    startsOn: row.startsOn,
    endsOn: row.endsOn,
    inPolicy: row.inPolicy,
    rules: row.rules,
    co2Kg: row.co2Kg,
    sandbox: !row.real,
  };
}

async function* showing(
  pages: AsyncIterable<ExportedTransaction[]>,
  shown: Bookkeeping["shown"],
): AsyncIterable<ExportedTransaction[]> {
  for await (const page of pages)
    yield page.map((item) => ({ ...item, answers: answersShown(item.answers, shown) }));
}

async function* asJson(pages: AsyncIterable<ExportedTransaction[]>): AsyncIterable<string> {
  let before = "\n";
  yield "[";
  for await (const page of pages) {
    yield before + page.map((item) => escapeControls(JSON.stringify(item))).join(",\n");
    before = ",\n";
  }
  yield "\n]\n";
}

const rateFormat = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 15,
  useGrouping: false,
});
const decimal = (sum: Money | null): Cell => (sum ? { number: toDecimal(sum) } : "");
const yesOrNo = (value: boolean | null): Cell => (value === null ? "" : value ? "yes" : "no");

function creditOf({ type, value }: ExportedTransaction): Money {
  const sign = type === "credit_given" ? 1 : type === "credit_used" ? -1 : 0;
  return { ...value, amountMinorUnits: sign * value.amountMinorUnits };
}

/** Importers go by position too, so a new column goes at the end. */
const COLUMNS: Record<string, (row: ExportedTransaction) => Cell | null> = {
  "Bought on": (row) => row.boughtOn,
  Trip: (row) => row.tripId,
  Traveller: (row) => row.name,
  Email: (row) => row.traveller,
  Department: (row) => row.department,
  "Cost centre": (row) => ({ code: row.costCentre ?? "" }),
  Kind: (row) => row.kind,
  Supplier: (row) => row.supplier,
  "Airline or hotel": (row) => row.vendor,
  Confirmation: (row) => ({ code: row.confirmation }),
  Tickets: (row) => ({ code: row.tickets.join(" ") }),
  Status: (row) => row.status,
  Route: (row) => row.route,
  Starts: (row) => row.startsOn,
  Ends: (row) => row.endsOn,
  Charged: (row) => decimal(row.amount),
  "Airline credit": (row) => decimal(creditOf(row)),
  Currency: (row) => row.amount.currency,
  "In policy": (row) => yesOrNo(row.inPolicy),
  "Rules broken": (row) => row.rules.join(", "),
  "CO2 kg": (row) => ({ number: String(row.co2Kg ?? "") }),
  Sandbox: (row) => yesOrNo(row.sandbox),
  Transaction: (row) => row.id,
  Date: (row) => row.day,
  Time: (row) => row.at,
  Type: (row) => row.type,
  Source: (row) => row.source,
  Value: (row) => decimal(row.value),
  Tax: (row) => decimal(row.tax),
  "Company amount": (row) => decimal(row.companyAmount),
  "Company currency": (row) => row.companyAmount?.currency ?? null,
  Rate: ({ rate }) => (rate === null ? null : { number: rateFormat.format(rate) }),
  "Rate date": (row) => row.rateDate,
  "Rate source": (row) => row.rateSource,
  "Legal entity": (row) => ({ code: row.legalEntity ?? "" }),
  // Not a `code`: an accounting system would take the apostrophe for part of the account.
  "Ledger account": (row) => row.ledgerAccount,
};

function headingOf(question: string): string {
  const heading = question.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase());
  return heading in COLUMNS ? `${heading} (answer)` : heading;
}

async function* asCsv(
  pages: AsyncIterable<ExportedTransaction[]>,
  questions: string[],
): AsyncIterable<string> {
  const cells = Object.values(COLUMNS);
  const lineOf = (row: ExportedTransaction): string =>
    csvLine([
      ...cells.map((cell) => cell(row) ?? ""),
      ...questions.map((name) => ({ code: row.answers[name] ?? "" })),
    ]);
  yield CSV_START + csvLine([...Object.keys(COLUMNS), ...questions.map(headingOf)]);
  for await (const page of pages) yield page.map(lineOf).join("");
}
