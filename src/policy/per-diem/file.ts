// Reads GSA's per-diem file as it is published, or a company's own table with plain headers.
import { readSpreadsheet } from "../../spreadsheet/read.js";
import { UnreadableFile, type Row, type Sheet } from "../../spreadsheet/sheet.js";
import type { Money } from "../../travel/money.js";
import { countryNamed, regionNamed } from "../../travel/places/resolver.js";
import { Mistake, plain } from "../schema/mistakes.js";
import type { Area, PerDiemTable } from "./table.js";
import { placesOfRow } from "./places.js";
import { looksLikeDate, seasonReader } from "./seasons.js";
import { townKey } from "./towns.js";
import { inSeason, isDate, readAmount, readCurrency, type Span } from "../schema/values.js";
import { memoize } from "../../travel/memoize.js";

export const MAX_TABLE_BYTES = 4 * 1024 * 1024;
const MAX_TABLE_ROWS = 20_000;
const MAX_CELL_CHARS = 500;
const HEADER_WITHIN_ROWS = 30;
const MOST_MISTAKES = 20;

const HEADERS = {
  country: /^(country( code| name)?|pais|land|pays|paese)$/,
  state: /^(state|estado|uf)$/,
  place:
    /^(destination|city|town|location|place|destino|cidade|local|stadt|ort|ville|ciudad|citta|stad)$/,
  defined: /^county/,
  from: /^((season |valid )?(begin|start|from)( date)?|inicio|(gultig )?(von|ab)|debut|du|desde|dal|van)( [dmyaj]{2,4})*$/,
  to: /^((season |valid )?(end|to|until)( date)?|fim|(gultig )?bis|fin|au|hasta|al|tot)( [dmyaj]{2,4})*$/,
  lodging:
    /\b(lodging|hotel|hospedagem|accommodation|ubernachtung|hebergement|alojamiento|alloggio)\b/,
  meals: /\b(m ie|mie|meals|refeicoes|alimentacao|verpflegung|repas|comidas|pasti)\b/,
  currency: /^(currency|moeda|wahrung|devise|moneda|valuta)$/,
};
type Column = keyof typeof HEADERS;
type Layout = {
  /** Undefined if the table has no such column. */
  cell: (row: Row, column: Column) => string | undefined;
  header: Row;
  covers: PerDiemTable["covers"];
};

const TOTAL = /^(total|sum|summe|average)\W*$/i;
const EVERYWHERE_ELSE =
  /^(standard\b.*\brate\b.*|(all |any )?others?( cities| places| locations)?|(everywhere|anywhere) else|elsewhere|rest( of( the)? country)?|default|outr[oa]s|demais|sonstige|andere|im ubrigen|autres?|otr[oa]s|resto|altr[eio]|overige?)$/;

function columnsLike({ cells }: Row, column: Column): number[] {
  return cells.flatMap((cell, index) => (HEADERS[column].test(plain(cell)) ? [index] : []));
}

function isHeader(row: Row): boolean {
  return columnsLike(row, "place").length > 0 && columnsLike(row, "lodging").length > 0;
}

/** A US federal fiscal year ends in the September of its name. */
function fiscalYear(rows: Row[]): PerDiemTable["covers"] {
  const words = plain(rows.flatMap(({ cells }) => cells).join(" "));
  const named = [...words.matchAll(/\bfy ?(?:20)?(\d\d)\b/g)].map(
    ([, year]) => 2000 + Number(year),
  );
  // The lodging column's own header comes last, and outranks a title.
  const year = named.at(-1);
  return year === undefined ? null : { from: `${year - 1}-10-01`, to: `${year}-09-30` };
}

function layoutOf(header: Row, above: Row[]): Layout {
  const indexOf = memoize((column: Column): number | undefined => {
    const [first, second] = columnsLike(header, column);
    if (first === undefined || second === undefined) return first;
    const names = `"${header.cells[first]}" and "${header.cells[second]}"`;
    throw new Mistake(`The columns ${names} could both be the ${column}. Remove one.`);
  });
  return {
    header,
    covers: fiscalYear([...above, header]),
    cell(row, column) {
      const index = indexOf(column);
      return index === undefined
        ? undefined
        : (row.cells[index] ?? "").normalize("NFKC").replaceAll("\n", " ");
    },
  };
}

/** From a header such as "Lodging (EUR)" or "Hotel €". */
function currencyIn(header: string): string | undefined {
  const marks = header.match(/\b[A-Z]{3}\b|R\$|US\$|[€£₹]/g) ?? [];
  const codes = Intl.supportedValuesOf("currency");
  const mark = marks.find((it) => !/^[A-Z]{3}$/.test(it) || codes.includes(it));
  return mark && readAmount(`1 ${mark}`, "USD").currency;
}

function amountOf(row: Row, column: Column, { cell, header }: Layout): Money | null {
  const written = cell(row, column);
  if (!written) return null;
  const stated = cell(row, "currency") || currencyIn(cell(header, column) ?? "");
  const isGsa = cell(row, "country") === undefined;
  if (!stated && !isGsa && !/[^\d\s.,$]/.test(written)) {
    throw new Mistake(`"${written}" names no currency. Add a "Currency" column.`);
  }
  // A spreadsheet's scientific format
  const number = /^\d\.\d+e\+\d+$/i.test(written) ? Number(written) : written;
  return readAmount(number, stated ? readCurrency(stated.replace(/\.$/, "")) : "USD");
}

function areaOf(row: Row, { cell }: Layout): Area {
  const [countryName, stateName = "", place = ""] = (["country", "state", "place"] as const).map(
    (it) => cell(row, it),
  );
  const country = countryName === undefined ? "US" : countryNamed(countryName);
  if (country === undefined) {
    throw new Mistake(`"${countryName}" is not a country. Use its code, such as FR.`);
  }
  const name = EVERYWHERE_ELSE.test(plain(place)) ? null : place;
  const state = regionNamed(stateName, country) ?? null;
  if (name === "") throw new Mistake(`The place is missing. For everywhere else, write "Other".`);
  if (state === null && country === "US" && (name !== null || stateName !== "")) {
    const advice = countryName === undefined ? ` For other countries, add a "Country" column.` : "";
    throw new Mistake(`"${place}" needs a US state, and has "${stateName}".${advice}`);
  }
  return { country, state, name, defined: cell(row, "defined") ?? "", seasons: [] };
}

/** Two spans overlap if either starts within the other. */
function overlaps(a: Span, b: Span): boolean {
  const startOf = ({ from }: Span): string => (isDate(from) ? from : `2024-${from}`);
  if (a.from.length !== b.from.length) return true;
  return inSeason(startOf(a), b) || inSeason(startOf(b), a);
}

function addSeason(area: Area, season: Area["seasons"][number]): void {
  const other = area.seasons.find((it) => overlaps(it, season));
  if (!other) area.seasons.push(season);
  else if (JSON.stringify(other) !== JSON.stringify(season)) {
    throw new Mistake(
      `${area.name ?? "Everywhere else"} already has another rate for some of these nights.`,
    );
  }
}

/** Refuses dates under an unknown header, or a summer rate would be applied to the whole year. */
function refuseUnreadSeasons(rows: Row[], { cell, header }: Layout): void {
  if (cell(header, "from") !== undefined || cell(header, "to") !== undefined) return;
  const known = Object.values(HEADERS);
  const dated = header.cells.find(
    (name, index) =>
      !known.some((pattern) => pattern.test(plain(name))) &&
      new Set(rows.map(({ cells }) => cells[index] ?? "")).size > 1 &&
      rows.some(({ cells }) => looksLikeDate(cells[index] ?? "")),
  );
  if (dated === undefined) return;
  throw new Mistake(
    `The column "${dated}" holds dates. Give seasons as two columns, "From" and "To", or remove it.`,
  );
}

function readRows(rows: Row[], layout: Layout): Area[] {
  const { cell, header, covers } = layout;
  const endsOf = (row: Row): Span => ({ from: cell(row, "from") ?? "", to: cell(row, "to") ?? "" });
  const dates = rows.flatMap((row) => Object.values(endsOf(row)));
  const seasonOf = seasonReader(endsOf(header).from, dates, covers);
  const areas = new Map<string, Area>();
  const claims = new Map<string, Area>();

  const firstRowOf = (area: Area): Area => {
    if (area.name === null) return area;
    const { keys, codes } = placesOfRow({ ...area, name: area.name });
    const rival = keys.map((key) => claims.get(key)).find(Boolean);
    if (rival) {
      throw new Mistake(`"${area.name}" and "${rival.name}" name the same place. Use one name.`);
    }
    const placed = codes.length > 0 ? { ...area, codes } : area;
    for (const key of keys) claims.set(key, placed);
    return placed;
  };
  let previous: Area | undefined;
  /** Merged cells leave a place written once for all its seasons. */
  const continues = (row: Row, { country, state }: Area): boolean =>
    !cell(row, "place") &&
    Boolean(cell(row, "from")) &&
    (!cell(row, "country") || countryNamed(cell(row, "country") ?? "") === country) &&
    (!cell(row, "state") ||
      regionNamed(cell(row, "state") ?? "", country) === (state ?? undefined));
  const readRow = (row: Row): void => {
    if (row.cells.some((text) => text.length > MAX_CELL_CHARS) || row.looksJoined) {
      throw new Mistake("A cell runs on into other rows. Look for a stray quotation mark.");
    }
    const isNote =
      row.cells.filter(Boolean).length <= 2 &&
      !cell(row, "place") &&
      !cell(row, "from") &&
      !/^\D{0,4}[\d., ]+\D{0,4}$/.test(cell(row, "lodging") ?? "");
    if (isNote || isHeader(row) || TOTAL.test(row.cells.find(Boolean) ?? "")) return;
    if (row.cells.length > header.cells.length) {
      throw new Mistake(
        "It has more cells than the header. Put quotes around a value that holds a comma.",
      );
    }
    const lodging = amountOf(row, "lodging", layout);
    if (!lodging) throw new Mistake("The lodging rate is missing.");
    const read = previous && continues(row, previous) ? previous : areaOf(row, layout);
    const key = `${read.country} ${read.state} ${townKey(read.name ?? "")}`;
    previous = read;
    const area = areas.get(key) ?? firstRowOf(read);
    areas.set(key, area);
    addSeason(area, { ...seasonOf(endsOf(row)), lodging, meals: amountOf(row, "meals", layout) });
  };

  // Keyed by message, so that a mistake which many rows share is reported once.
  const mistakes = new Map<string, number>();
  for (const row of rows) {
    try {
      readRow(row);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      if (!mistakes.has(error.message)) mistakes.set(error.message, row.number);
      if (mistakes.size === MOST_MISTAKES) break;
    }
  }
  if (mistakes.size === 0) return [...areas.values()];
  throw new Mistake([...mistakes].map(([message, row]) => `Row ${row}: ${message}`).join("\n"));
}

/** Rejects with a Mistake that names each faulty row and its fix. */
export async function readPerDiemTable(bytes: Uint8Array): Promise<PerDiemTable> {
  if (bytes.length > MAX_TABLE_BYTES) {
    throw new Mistake(`A per-diem table is at most ${MAX_TABLE_BYTES / 1024 / 1024} MB.`);
  }
  try {
    return perDiemTableIn((await readSpreadsheet(bytes)).sheets);
  } catch (error) {
    throw error instanceof UnreadableFile ? new Mistake(error.message) : error;
  }
}

export function perDiemTableIn(sheets: Sheet[]): PerDiemTable {
  const [found, another] = sheets.flatMap(({ rows, hidden, name }) => {
    const at = hidden ? -1 : rows.slice(0, HEADER_WITHIN_ROWS).findIndex(isHeader);
    const header = rows[at];
    return header ? [{ name, header, above: rows.slice(0, at), below: rows.slice(at + 1) }] : [];
  });
  if (!found) {
    throw new Mistake(`No header row was found. It needs "Destination" (or "City") and "Lodging".`);
  }
  if (another) {
    throw new Mistake(
      `The sheets "${found.name}" and "${another.name}" both hold rates. Save each as a file.`,
    );
  }
  const { header, above, below } = found;
  if (below.length > MAX_TABLE_ROWS) {
    throw new Mistake(`A per-diem table has at most ${MAX_TABLE_ROWS.toLocaleString("en")} rows.`);
  }
  const layout = layoutOf(header, above);
  refuseUnreadSeasons(below, layout);
  const areas = readRows(below, layout);
  if (areas.length === 0) throw new Mistake("The table has a header, but no rates.");
  return { covers: layout.covers, areas };
}
