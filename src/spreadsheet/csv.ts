import { CsvError, parse, type Options } from "csv-parse/sync";
import Papa from "papaparse";
import { memoize } from "../travel/memoize.js";
import { SizeLimits, UnreadableFile, tooLarge, type Row } from "./sheet.js";
import { ALTERED_BY_EXCEL } from "./write-csv.js";
import { tidy } from "../travel/text.js";

const SEPARATORS = ["\t", ";", "|", ","];
const SAMPLE_CHARACTERS = 64 * 1024;
const MAX_ROW_BYTES = 1024 * 1024;
/** As `write-csv.ts` marks them. */
const GUARDED_FORMULA = /(^|;)'(?=[\s"]*[=+\-@＝＋－＠])/g;

const LENIENT: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  max_record_size: MAX_ROW_BYTES,
};

export function readCsv(wholeText: string): { separator: string; rows: Row[] } {
  const unfenced = withoutCodeFence(wholeText);
  const stated = /^"?sep=(.)"?[,;\t]*[\r\n]\n?/i.exec(unfenced);
  const text = unfenced.slice(stated?.[0].length ?? 0);
  const separator = stated?.[1] ?? guessSeparator(text.slice(0, SAMPLE_CHARACTERS));
  return { separator, rows: readRows(text, separator) };
}

function withoutCodeFence(text: string): string {
  if (!text.startsWith("```")) return text;
  return text
    .replace(/^```\w*/, "")
    .trimEnd()
    .replace(/```$/, "");
}

function readRows(text: string, separator: string): Row[] {
  const rows: Row[] = [];
  const limits = new SizeLimits();
  // A common value, such as a department, is then held once and not once a row.
  const textOf = memoize(cellText, (raw) => raw);
  let number = 0;
  const keep = (record: string[]): null => {
    number += 1;
    const cells = record.map((raw) => textOf(raw));
    const width = cells.findLastIndex((cell) => cell !== "") + 1;
    // Excel saves up to a million empty rows below a table, so those count only as cells.
    if (width === 0) limits.countCells(8);
    else {
      limits.checkColumns(width);
      limits.countRow();
      limits.countCells(width);
      const row: Row = { number, cells: cells.slice(0, width), width: record.length };
      if (record.some((raw) => spansRows(raw, separator, record.length))) row.looksJoined = true;
      rows.push(row);
    }
    return null;
  };
  try {
    parse(text, { ...LENIENT, delimiter: separator, on_record: keep });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code === "CSV_MAX_RECORD_SIZE") {
      throw tooLarge(`has over 1 MB in row ${number + 1}, or a quotation mark left open there`);
    }
    throw new UnreadableFile(
      "damaged",
      `Row ${number + 1} opens a quotation mark and does not close it. ` +
        "Close it or, if the file was cut short, export it again.",
    );
  }
  return rows;
}

function spansRows(raw: string, separator: string, width: number): boolean {
  if (!raw.includes("\n") && !raw.includes("\r")) return false;
  const breakCount = raw.split(/[\r\n]+/).length - 1;
  return raw.split(separator).length - 1 >= breakCount * Math.max(1, width - 1);
}

/** Exports write ="007" or '+1 to stop Excel from reading a value as a number or a formula. */
export function cellText(raw: string): string {
  if (raw === "") return raw;
  const text = tidy(raw).replace(GUARDED_FORMULA, "$1");
  if (text[0] === "'" && (/^'\d/.test(text) || ALTERED_BY_EXCEL.test(text.slice(1))))
    return text.slice(1);
  // The parser leaves the quotes on a value that has spaces after its closing one.
  return /^=?"([^"]*)"$/.exec(text)?.[1] ?? text;
}

/** Papa Parse takes the separator that splits ten lines most evenly, so it gets no titles or totals. */
function guessSeparator(sample: string): string {
  const lines =
    sample
      .replace(/"[^"]*"/g, "")
      .replace(/[^\t;|,\r\n]/g, "")
      .match(/.+/g) ?? [];
  const usual =
    lines.toSorted((a, b) => a.length - b.length || a.localeCompare(b))[lines.length >> 1] ?? "";
  const isOfTable = (line: string): boolean =>
    line.length >= usual.length / 3 &&
    SEPARATORS.some((one) => line.includes(one) && usual.includes(one));
  const table = lines.filter(isOfTable).join("\n");
  return Papa.parse(table, { preview: 1, delimitersToGuess: SEPARATORS }).meta.delimiter;
}
