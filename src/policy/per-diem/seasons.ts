// The seasons of a policy or a per-diem table, in the ways that people and spreadsheets write dates.
import {
  monthNamed,
  provenOrder,
  readingsOf,
  type DateOrder,
} from "../../spreadsheet/written-dates.js";
import { addDays } from "../../travel/dates.js";
import { Mistake } from "../schema/mistakes.js";
import type { PerDiemTable } from "./table.js";
import { readEnds, type Span } from "../schema/values.js";

const WHOLE_YEAR: Span = { from: "01-01", to: "12-31" };
const LATEST_YEAR = 2099;
/** Stands in for a year that is not written. A leap year, so that 29 February is a day. */
const ANY_YEAR = 2024;
const DAY_AND_MONTH = /^(\d\d?)([-/.]) ?(\d\d?)\.?$/;

function withYear(text: string): string {
  return text.replace(DAY_AND_MONTH, `$1$2$3$2${ANY_YEAR}`);
}

/** Whether a cell reads as a season's start, in any order of day and month. */
export function looksLikeDate(text: string): boolean {
  if (/^[\d.,]*$/.test(text) && text.split(".").length < 3) return false;
  const [start = ""] = text.split(/\s+(?:-|to|bis|a)\s+|–/);
  return daysOf(start, "from", null).length > 0;
}

/** Each day that the text can mean, as a full date or, where it names no year, as MM-DD. */
function daysOf(text: string, end: keyof Span, order: DateOrder | null): string[] {
  const [, word = "", year] = /^(\p{L}+)\.?(?:[ /-]+(?:de )?(\d{4}))?$/u.exec(text) ?? [];
  const month = monthNamed(word);
  if (month > 0) {
    const firstOf = (index: number): string =>
      new Date(Date.UTC(Number(year ?? ANY_YEAR), index)).toISOString().slice(0, 10);
    const day = end === "from" ? firstOf(month - 1) : addDays(firstOf(month), -1);
    return [year ? day : day.slice(5)];
  }
  const dated = readingsOf(text, order, LATEST_YEAR);
  if (dated.length > 0) return dated;
  const yearless = DAY_AND_MONTH.test(text) ? withYear(text) : `${text} ${ANY_YEAR}`;
  return readingsOf(yearless, order, LATEST_YEAR).map((day) => day.slice(5));
}

/** `cells` are all the dates in the file, since one 31/8/2027 says how to read every 1/6/2027. */
export function seasonReader(
  header: string,
  cells: string[],
  covers: PerDiemTable["covers"],
): (written: Span) => Span {
  const order = provenOrder(header, cells.map(withYear));
  const read = (text: string, end: keyof Span): string => {
    if (text === "") throw new Mistake(`The season has no ${end === "from" ? "start" : "end"}.`);
    const [day, other] = daysOf(text, end, order);
    if (day === undefined) {
      throw new Mistake(
        `"${text}" is not the ${end === "from" ? "start" : "end"} of a season. ` +
          `Write both ends like "October 1", or both like 2026-10-01.`,
      );
    }
    if (other !== undefined) {
      throw new Mistake(
        `"${text}" could be day or month first, and no other date settles it. ` +
          `Write the month as a word, like "1 Jun 2027", or the date like 2027-06-01.`,
      );
    }
    // A spreadsheet turns "October 1" into a date in whichever year it was opened.
    const kept = covers ? day.slice(-5) : day;
    // Seasons that end on 28 February mean the whole month, in leap years too.
    return end === "to" && kept === "02-28" ? "02-29" : kept;
  };
  return (written) => {
    if (written.from === "" && written.to === "") return WHOLE_YEAR;
    const [from, to] = [read(written.from, "from"), read(written.to, "to")];
    const season = `The season "${written.from}" to "${written.to}"`;
    if (from.length !== to.length) {
      throw new Mistake(`${season} has a year at one end only. Give both ends one, or neither.`);
    }
    if (from.length > WHOLE_YEAR.from.length && from > to) {
      throw new Mistake(`${season} ends before it starts. Correct the years, or leave them out.`);
    }
    return { from, to };
  };
}

/** "Sep 1 to Dec 31" or "July". Its ends are both MM-DD, for every year, or both full dates. */
export function readSeason(written: string): Span {
  const isOneMonth = monthNamed(written.replace(/ \d{4}$/, "")) > 0;
  const [from, to] = isOneMonth ? [written, written] : readEnds(written, "Sep 1 to Dec 31");
  return seasonReader("", [from, to], null)({ from, to });
}
