import { CsvError, parse, type Options } from "csv-parse/sync";
import { Allowance, SharedText, UnreadableFile, tooLarge, type Row } from "./sheet.js";
import { tidy } from "./text.js";

/** Where two fit equally well the rarer wins, since commas also turn up inside values. */
const SEPARATORS = ["\t", ";", "|", ","];
const SAMPLE_CHARACTERS = 64 * 1024;
const MAX_ROW_BYTES = 1024 * 1024;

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
  const separator = stated?.[1] ?? likeliestSeparator(text.slice(0, SAMPLE_CHARACTERS));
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
  const allowance = new Allowance();
  const shared = new SharedText();
  let number = 0;
  const keep = (record: string[]): null => {
    number += 1;
    const cells = record.map((raw, column) => shared.of(cellText(raw), column));
    const width = cells.findLastIndex((cell) => cell !== "") + 1;
    // Excel saves up to a million empty rows below a table, so those count only as cells.
    if (width === 0) allowance.spendCells(8);
    else {
      allowance.spendRow(width);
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
function cellText(raw: string): string {
  if (raw === "") return raw;
  const text = tidy(raw);
  if (/^'[=+\-@\d]/.test(text)) return text.slice(1);
  // The parser leaves the quotes on a value that has spaces after its closing one.
  return /^=?"([^"]*)"$/.exec(text)?.[1] ?? text;
}

function likeliestSeparator(sample: string): string {
  const scores = SEPARATORS.map((separator) => fitOf(separator, sample));
  const best = Math.max(...scores);
  return best === 0 ? "," : (SEPARATORS[scores.indexOf(best)] ?? ",");
}

/** The right separator splits most rows, splits them evenly, and leaves a row of plain labels. */
function fitOf(separator: string, sample: string): number {
  if (!sample.includes(separator)) return 0;
  const records = parse(sample, {
    ...LENIENT,
    delimiter: separator,
    skip_records_with_error: true,
    to: 200,
  }).filter((record) => record.length > 1);

  const countByWidth = new Map<number, number>();
  for (const { length } of records) countByWidth.set(length, (countByWidth.get(length) ?? 0) + 1);
  const [usualWidth = 0, evenCount = 0] = [...countByWidth].sort((a, b) => b[1] - a[1])[0] ?? [];
  const hasLabels = records.some(
    (record) => record.length >= usualWidth && !record.some((cell) => /[\t;|,@"]/.test(cell)),
  );
  return (records.length + evenCount) * (hasLabels ? 2 : 1);
}
