// The European Central Bank's reference rates, from its XML or its CSV.
import { readCsvFile } from "../../spreadsheet/read.js";
import { UnreadableFile } from "../../spreadsheet/sheet.js";
import { decodeText } from "../../spreadsheet/decode.js";
import { monthNamed } from "../../spreadsheet/written-dates.js";
import { addDays, localDateAt } from "../../travel/dates.js";
import { Mistake } from "../schema/mistakes.js";
import { exchangeRatesSchema, type ExchangeRates } from "../situation.js";

/** Enough for the 90-day file. */
export const MAX_RATES_BYTES = 1024 * 1024;

type Day = { date: string; rates: [currency: string, rate: string][] };

function daysInXml(xml: string): Day[] {
  const days: Day[] = [];
  for (const [tag] of xml.matchAll(/<Cube\s[^<>]{1,200}>/g)) {
    const [date, currency, rate = ""] = ["time", "currency", "rate"].map(
      (name) => new RegExp(`\\b${name}=["']([^"']*)`).exec(tag)?.[1],
    );
    if (date !== undefined) days.push({ date, rates: [] });
    if (currency !== undefined) days.at(-1)?.rates.push([currency, rate]);
  }
  // A download that was cut short would lose the currencies at the end.
  return /<\/(\w+:)?Envelope>/.test(xml) ? days : [];
}

/** The daily file writes "03 June 2021", and the history file "2021-06-03". */
function isoDate(written: string): string {
  const [, day = "", month = "", year] = /^(\d\d?) (\w+) (\d{4})$/.exec(written) ?? [];
  if (year === undefined) return written;
  return `${year}-${String(monthNamed(month)).padStart(2, "0")}-${day.padStart(2, "0")}`;
}

function daysInCsv(bytes: Uint8Array): Day[] {
  const [header, ...rows] = readCsvFile(bytes).sheets[0]?.rows ?? [];
  const [first, ...currencies] = header?.cells ?? [];
  if (first !== "Date") return [];
  return rows.map(({ cells: [date = "", ...rates] }) => ({
    date: isoDate(date),
    rates: currencies.map((currency, index) => [currency, rates[index] ?? ""]),
  }));
}

function daysIn(bytes: Uint8Array): Day[] {
  try {
    const { text } = decodeText(bytes);
    return text.trimStart().startsWith("<") ? daysInXml(text) : daysInCsv(bytes);
  } catch (error) {
    if (error instanceof UnreadableFile) return [];
    throw error;
  }
}

/** The newest day in the file. Throws a Mistake that names the fix. */
export function readEcbRates(bytes: Uint8Array, nowMs: number): ExchangeRates {
  const days = bytes.length > MAX_RATES_BYTES ? [] : daysIn(bytes);
  const newest = days.toSorted((a, b) => (a.date < b.date ? 1 : -1))[0];
  const rates = (newest?.rates ?? []).filter(([, rate]) => rate !== "N/A");
  const parsed = exchangeRatesSchema.safeParse({
    date: newest?.date,
    perEuro: Object.fromEntries(rates.map(([currency, rate]) => [currency, Number(rate)])),
  });
  if (!parsed.success || rates.length === 0) {
    throw new Mistake(
      "This is not a whole file of the ECB's daily rates. " +
        "Use eurofxref-daily.xml, or the CSV from inside eurofxref.zip.",
    );
  }
  // The newest day is the one in use, so a wrong date would shut out real rates until it came.
  if (parsed.data.date > addDays(localDateAt(nowMs, "UTC"), 1)) {
    throw new Mistake(`These rates are dated ${parsed.data.date}, which is in the future.`);
  }
  return parsed.data;
}
