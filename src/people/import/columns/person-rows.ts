import type { Row } from "../../../spreadsheet/sheet.js";
import { rankOf } from "./fields.js";
import type { ImportFindings } from "../findings.js";
import { meaningOf } from "./headers.js";
import { cellOf, holdsEmail, type Column, type Table } from "./table.js";
import { readEmail } from "./values.js";

const FOOTER =
  /^((grand |sub ?)?tota(l|ls|is)|count|generated|exported|printed|report|page|gerado|emitido|p[aá]gina)\b/i;

/** The rows that are people and line up with the header. The others are reported. */
export function personRows(
  table: Table,
  email: Column,
  { problems, warnings }: ImportFindings,
): Row[] {
  const headerWidth = table.header.width ?? Infinity;
  // Some systems end every row but the header with a separator.
  const usualWidth = headerWidth + (table.rows.some(({ width }) => width === headerWidth) ? 0 : 1);

  const rows = table.rows.filter((row) => {
    if (repeatsHeader(row, email)) return false;
    if (isNote(row, email)) {
      warnings.add("not_a_person", row.number, "Left out, as a heading, note or total.");
    } else if (row.cells.length > headerWidth || (row.width ?? 0) > usualWidth) {
      const message =
        "There are more values than columns. Put quotation marks around a value that holds the separator.";
      problems.add("shifted_row", row.number, message);
    } else if (
      row.looksJoined &&
      row.cells.some((cell) => cell.includes("\n") && cell.includes("@"))
    ) {
      const message = "A stray quotation mark joins this row with those below it. Remove it.";
      problems.add("joined_rows", row.number, message);
    } else return true;
    return false;
  });

  const short = rows.filter(({ width = Infinity }) => width < headerWidth);
  if (rows.length > 2 && short.length === 1 && short[0] && short[0] === table.rows.at(-1)) {
    const message = "Only the last row has fewer values than columns. Was the file cut short?";
    warnings.add("short_last_row", short[0].number, message);
  }
  return rows;
}

/** As on each page of a report, or as labels under the field names. */
function repeatsHeader(row: Row, email: Column): boolean {
  const cell = cellOf(row, email);
  return (
    !holdsEmail(row) &&
    cell !== "" &&
    (cell === email.header || rankOf("email", meaningOf(cell)) >= 0)
  );
}

function isNote(row: Row, email: Column): boolean {
  const cell = cellOf(row, email);
  const [first = "", second] = row.cells.filter((one) => one !== "");
  // A mistyped address is a person's, and must be corrected.
  if (/^\S*(@|[a-z]\.[a-z])\S*$/i.test(cell)) return false;
  return (
    (FOOTER.test(first) || (second === undefined && first === cell)) && readEmail(cell) === null
  );
}
