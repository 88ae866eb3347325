import type { Row } from "../../spreadsheet/sheet.js";
import type { Name } from "../../travel/names.js";
import { fold } from "../../travel/text.js";
import { labelOf, type Layout } from "./columns/columns.js";
import { bareName, splitName, spokenName } from "./columns/details.js";
import { quoted, someOf, type ImportFindings } from "./findings.js";
import type { Status } from "./columns/status-words.js";
import { cellOf, isBlank, type Column } from "./columns/table.js";
import { readEmail } from "./columns/values.js";
import { remember } from "../../travel/memoize.js";

/** A row, with the email, name and status that were read from it. */
export type StaffRow = {
  row: Row;
  email: string | null;
  name: string | null;
  /** Null for a nickname, half a name, or a name with symbols: the person is then asked. */
  legalName: Name | null;
  status: Status;
};

const MAX_NAME_LENGTH = 200;
export const FIT_FOR_A_TICKET: RegExp = /^[\p{L}\p{M}\d '.-]+$/u;

/** Everyone in the rows, even those who cannot be imported, since they may be someone's manager. */
export function readStaff(
  rows: Row[],
  layout: Layout,
  statusOf: (row: Row) => Status,
  report: ImportFindings,
): StaffRow[] {
  const staff = rows.map((row) => {
    const status = statusOf(row);
    const email = emailIn(row, layout, status, report);
    const { name, legalName } = namesOf(row, layout);
    return { row, email, name, legalName, status };
  });
  const hasNames = [layout.name, layout.given_name, layout.family_name].flat().length > 0;
  for (const { row, email, name, status } of hasNames ? staff : []) {
    if (name !== null || email === null || status !== "employed") continue;
    report.warnings.add("no_name", row.number, "No name, so a new person goes by their email.");
  }
  return withoutRepeats(staff, report);
}

function emailIn(row: Row, layout: Layout, status: Status, report: ImportFindings): string | null {
  const [column] = layout.email;
  const cell = cellOf(row, column);
  const email = isBlank(cell)
    ? (layout.sign_in.flatMap((signIn) => readEmail(cellOf(row, signIn)) ?? [])[0] ?? null)
    : readEmail(cell);
  if (email !== null || status !== "employed" || !column) return email;
  if (isBlank(cell)) {
    const message = `Left out for want of an email in ${labelOf(column)}, which chat accounts join on.`;
    report.warnings.add("no_email", row.number, message);
  } else {
    const message = `${quoted(cell)} in ${labelOf(column)} is not one email address. Correct it.`;
    report.problems.add("bad_email", row.number, message);
  }
  return null;
}

export function namesOf(row: Row, layout: Layout): Pick<StaffRow, "name" | "legalName"> {
  const { name, legalName } = namesIn(row, layout);
  return { name, legalName: FIT_FOR_A_TICKET.test(name ?? "") ? legalName : null };
}

function namesIn(row: Row, layout: Layout): Pick<StaffRow, "name" | "legalName"> {
  const textOf = ([column]: Column[]): string => {
    const cell = cellOf(row, column);
    // "Null" and "None" are also real names.
    const isName = /^(Null|None)$/.test(cell) || (!isBlank(cell) && !/^#[A-Z]/.test(cell));
    return isName && cell.length <= MAX_NAME_LENGTH ? bareName(cell) : "";
  };
  const given = spokenName(textOf(layout.given_name));
  const familyParts = layout.family_name.map((column) => textOf([column]));
  const familyName = familyParts.filter(Boolean).join(" ");

  if (given !== "" && familyName !== "") {
    // A "Nome" that already ends in the "Sobrenome" is the whole name.
    const givenName = given.endsWith(` ${familyName}`)
      ? given.slice(0, -familyName.length - 1)
      : given;
    return {
      name: `${givenName} ${familyName}`,
      legalName: isLegal(layout.given_name) ? { givenName, familyName } : null,
    };
  }
  const whole = textOf(layout.name);
  const name = spokenName(whole) || given || familyName || null;
  if (whole === "") return { name, legalName: hasLegalParts(layout) ? onlyName(name) : null };
  const isUsable = isLegal(layout.name) && !whole.includes("@");
  return { name, legalName: isUsable ? (splitName(whole) ?? onlyName(name)) : null };
}

/** One word is taken for someone's whole name. They see that before they confirm a booking. */
function onlyName(name: string | null): Name | null {
  return name && !name.includes(" ") ? { givenName: "", familyName: name } : null;
}

function isLegal([column]: Column[]): boolean {
  return column !== undefined && !/display|preferred|cn/.test(column.meaning ?? "");
}

function hasLegalParts(layout: Layout): boolean {
  return isLegal(layout.given_name) && layout.family_name.length > 0;
}

/** False when the file has only display names or nicknames. */
export function listsLegalNames(layout: Layout): boolean {
  return layout.given_name.length > 0 && layout.family_name.length > 0
    ? hasLegalParts(layout)
    : isLegal(layout.name);
}

/**
 * Keeps one row for each email. A current employee's row wins over a leaver's, as after a rehire.
 * If the leaver has another name they stay, without the email, since someone may report to them.
 */
function withoutRepeats(staff: StaffRow[], { problems }: ImportFindings): StaffRow[] {
  const holders = new Map<string, StaffRow>();
  const repeats = new Map<string, StaffRow[]>();
  for (const listed of staff) {
    if (listed.email === null || listed.status === "outsider") continue;
    const holder = holders.get(listed.email);
    if (holder?.status !== "employed") holders.set(listed.email, listed);
    else if (listed.status === "employed")
      remember(repeats, listed.email, () => [holder]).push(listed);
  }
  for (const [email, group] of repeats) {
    const names = someOf([...new Set(group.map(({ name }) => name ?? email))], 5, quoted);
    const message = `${email} is listed more than once, for ${names}. Keep one row for each address.`;
    const rows = group.map(({ row }) => row.number);
    problems.add("duplicate_email", rows, message);
  }
  return staff.flatMap((listed) => {
    const holder = listed.email === null ? undefined : holders.get(listed.email);
    if (!holder || holder === listed) return listed;
    const isAnother = fold(holder.name ?? "") !== fold(listed.name ?? "");
    return listed.status === "left" && isAnother ? { ...listed, email: null } : [];
  });
}
