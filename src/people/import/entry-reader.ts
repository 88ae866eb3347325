import type { Row } from "../../spreadsheet/sheet.js";
import type { LocalDate } from "../../travel/dates.js";
import { labelOf, type Layout } from "./columns/columns.js";
import { readGender, readPhone } from "./columns/details.js";
import type { RosterEntry } from "./entry.js";
import type { Field } from "./columns/fields.js";
import { quoted, type ImportFindings } from "./findings.js";
import type { StaffRow } from "./staff.js";
import { cellOf, isBlank, type Column } from "./columns/table.js";
import { readAirport, readCountry, readGroups, readLocale } from "./columns/values.js";
import { provenOrder, readingsOf, type DateOrder } from "../../spreadsheet/written-dates.js";
import { memoize } from "../../travel/memoize.js";

const SPREADSHEET_ERROR =
  /^#(N\/[AD]|REF!|VALUE!|VALOR!|NAME\?|NOME\?|DIV\/0!|NUM!|NULL!|#+)$|^System\.\w+.*[\]`]|^Microsoft\.\w+\./;
const DECLINED =
  /not to|declin|not (specified|disclosed)|undisclosed|unknown|n[aã]o inform|prefiro n|keine angabe/i;
const MAX_LABEL_LENGTH = 200;
const YOUNGEST_YEARS = 13;
const OLDEST_YEARS = 110;

/** Thousands of people share a few values, so each is read once and held once. */
function byValue<Value>(read: (cell: string) => Value): (cell: string) => Value {
  return memoize(read, (cell) => cell);
}

/** Reads the rest of an employee's row. A value that cannot be read is reported, and left out. */
export function entryReader(
  rows: Row[],
  layout: Layout,
  dates: { today: LocalDate; order: DateOrder | undefined },
  { warnings }: ImportFindings,
): (listed: StaffRow, who: Pick<RosterEntry, "email" | "aliases" | "manager">) => RosterEntry {
  /** `parse` gives null for a value that is not `expected`. */
  function reader<Value>(
    field: Field,
    expected: string,
    parse: (cell: string, row: Row, column: Column) => Value | null | undefined,
  ): (row: Row) => Value | null | undefined {
    const isPrivate = ["date_of_birth", "gender", "phone"].includes(field);
    return (row) => {
      if (layout[field].length === 0) return undefined;
      const column = layout[field].find((one) => !isBlank(cellOf(row, one)));
      if (!column) return null;
      const cell = cellOf(row, column);
      const value = SPREADSHEET_ERROR.test(cell) ? null : parse(cell, row, column);
      if (value !== null) return value;
      const message = `${isPrivate ? "The value" : quoted(cell)} in ${labelOf(column)} is not ${expected}, so it is left out.`;
      warnings.add(`bad_${field}`, row.number, message);
      return undefined;
    };
  }

  const label = (field: Field): ((row: Row) => string | null | undefined) =>
    reader(field, "a usable value", (cell) => {
      const text = cell.replaceAll("\n", " ").replace(/^(\d+)\.0$/, "$1");
      return text.length <= MAX_LABEL_LENGTH ? text : null;
    });
  const [employeeId, department] = [label("employee_id"), label("department")];
  const [costCentre, grade] = [label("cost_centre"), label("grade")];
  const legalEntity = label("legal_entity");
  const groups = reader("groups", "a list of groups", byValue(readGroups));
  const countryOf = memoize(readCountry);
  const countryIn = (row: Row): string => cellOf(row, layout.country[0]);
  const country = reader(
    "country",
    "a country",
    (cell) => countryOf(cell) ?? (cell.length <= MAX_LABEL_LENGTH ? cell : null),
  );
  const airportOf = memoize(readAirport);
  const homeAirport = reader(
    "home_airport",
    "one airport or city, such as ORD or Portland, OR",
    (cell, row) => airportOf(cell, countryOf(countryIn(row))),
  );
  const locale = reader("locale", "a language, such as en-US or pt-BR", byValue(readLocale));
  // In a column that has H for "hombre" or "homem", M means "mujer" or "mulher".
  const letters = new Set(rows.map((row) => cellOf(row, layout.gender[0]).toUpperCase()));
  const isMFemale = letters.has("H") && !letters.has("F");
  const genderOf = byValue((cell) => {
    if (isMFemale && /^m$/i.test(cell)) return "female" as const;
    return readGender(cell) ?? (DECLINED.test(cell) ? undefined : null);
  });
  const gender = reader("gender", "female, male or X", genderOf);
  const phone = reader("phone", "a whole phone number", (cell, row) =>
    readPhone(cell, countryOf(countryIn(row))),
  );

  const [born] = layout.date_of_birth;
  const birthDates = rows.map((row) => cellOf(row, born));
  const order = dates.order ?? provenOrder(born?.header ?? "", birthDates);
  const year = Number(dates.today.slice(0, 4));
  const daysIn = memoize((cell: string) => readingsOf(cell, order, year));
  const birthDate = reader("date_of_birth", "a birth date with its year", (cell, row, column) => {
    const [day, other] = daysIn(cell).filter((one) => {
      const ageYears = year - Number(one.slice(0, 4));
      return ageYears >= YOUNGEST_YEARS && ageYears <= OLDEST_YEARS;
    });
    if (other === undefined) return day ?? null;
    const message = `The date in ${labelOf(column)} could be day or month first, so it is left out. Add --date-order dmy or --date-order mdy.`;
    warnings.add("ambiguous_date", row.number, message);
    return undefined;
  });

  // One literal, with nothing spread into it: V8 stores a spread object in three times the space.
  return ({ row, name, legalName }, { email, aliases, manager }) => {
    const theirGroups = groups(row);
    return {
      row: row.number,
      email,
      active: true,
      name: name ?? undefined,
      aliases,
      manager,
      givenName: legalName?.givenName,
      familyName: legalName?.familyName,
      employeeId: employeeId(row),
      department: department(row),
      costCentre: costCentre(row),
      legalEntity: legalEntity(row),
      grade: grade(row),
      groups: theirGroups === null ? [] : theirGroups,
      homeAirport: homeAirport(row),
      country: country(row),
      locale: locale(row),
      birthDate: birthDate(row),
      gender: gender(row),
      phone: phone(row),
    };
  };
}
