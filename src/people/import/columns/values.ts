import { fold } from "../../../travel/text.js";
import { FILE_LANGUAGES } from "../../../travel/places/aliases.js";
import { countryNamed, resolvePlace } from "../../../travel/places/resolver.js";
import { isBlank } from "./table.js";

const EMAIL =
  /^[\p{L}\p{N}!#$%&'*+/=?^_`{|}~.-]{1,64}@([\p{L}\p{N}_-]{1,63}\.)+[\p{L}\p{N}-]{2,63}$/u;

/** In lower case. Also from "mailto:…" and "Ada Sample <…>". */
export function readEmail(cell: string): string | null {
  if (cell.length > 320 || cell.indexOf("@") !== cell.lastIndexOf("@")) return null;
  const text = cell
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/\p{Pd}/gu, "-");
  const address = (/[<(]([^<>()]+@[^<>()]+)[>)]$/.exec(text)?.[1] ?? text)
    .replace(/^(mailto|smtp):/, "")
    .replace(/[;,.]$/, "");
  return EMAIL.test(address) ? address : null;
}

/** The mail addresses in a list, without the "sip:" and "X500:" ones that Exchange mixes in. */
export function readEmails(cell: string): string[] {
  return cell.split(/[\s,;|{}[\]"]+/).flatMap((item) => readEmail(item) ?? []);
}

/** The first part of a directory path: "Sample, Ada" in "CN=Sample\, Ada,OU=Staff,DC=example". */
export function commonNameOf(path: string): string | null {
  const value = /^(?:LDAP:\/\/)?(?:CN|UID) ?= ?((?:\\.|[^\\])+?)(?:, ?[A-Z]+ ?=|$)/i.exec(
    path,
  )?.[1];
  if (value === undefined) return /^[\w-]+(?:\.[\w-]+)+\/(?:.*\/)?([^/]+)$/.exec(path)?.[1] ?? null;
  return value.replace(
    /(?:\\[\da-f]{2})+|\\(.)/gi,
    (escape, plain?: string) =>
      plain ??
      Buffer.from(escape.replaceAll("\\", ""), "hex")
        .toString()
        .replace(/\p{Cc}/gu, ""),
  );
}

export function readGroups(cell: string): string[] {
  const names = /^CN=/i.test(cell)
    ? cell
        .split(/[;|\n]|(?<=DC=[\w-]+)[ ,]+(?=CN=)/i)
        .map((path) => commonNameOf(path.trim()) ?? "")
    : cell.replace(/^[[{](.*)[\]}]$/, "$1").split(/[;|\n]/.test(cell) ? /[;|\n]/ : ",");
  const trimmed = names.map((name) => name.trim().replace(/^["'](.*)["']$/, "$1"));
  return [...new Set(trimmed)].filter((name) => name !== "").sort();
}

/** A cell that `readGroups` reads back. A last semicolon keeps commas and brackets in a name. */
export function groupsCell(groups: string[]): string {
  const cell = groups.join("; ");
  const isReadBack = !isBlank(cell) && readGroups(cell).join("\n") === groups.join("\n");
  return isReadBack || cell === "" ? cell : `${cell};`;
}

/** An id for comparing, the same whether or not a spreadsheet turned it into a number. */
export function idKey(id: string): string {
  if (/^\d+$/.test(id)) return id.replace(/^0+(?=.)/, "");
  const text = id.normalize("NFKC").toLowerCase();
  if (/^\d[.,]\d+e\+?\d\d?$/.test(text)) return String(Number(text.replace(",", ".")));
  if (/^\d{1,3}([,. ]\d{3})+$/.test(text)) return idKey(text.replace(/\D/g, ""));
  return text.replace(/^0*(\d+)(?:[.,]0+)?$/, "$1");
}

const LANGUAGE_CODES = "en pt es fr de it nl pl sv da fi nb ja zh ko he ar hi tr ru".split(" ");
let languagesByName: Map<string, string> | undefined;

function indexLanguages(): Map<string, string> {
  return new Map(
    [...FILE_LANGUAGES, "en", "pt"].flatMap((language) => {
      const names = new Intl.DisplayNames(language, { type: "language" });
      return LANGUAGE_CODES.map((code) => [fold(names.of(code) ?? code), code] as const);
    }),
  );
}

/** A BCP 47 tag, from "pt_BR", "Português" or "English (US)". */
export function readLocale(cell: string): string | null {
  const [, language, region] =
    /^([a-z]{2})(?:[-_](?:[a-z]{4}[-_])?([a-z]{2}|\d{3}))?(?:$|[.,;])/i.exec(cell) ?? [];
  if (language) return language.toLowerCase() + (region ? `-${region.toUpperCase()}` : "");
  const known = (languagesByName ??= indexLanguages());
  return (
    fold(cell)
      .split(" ")
      .flatMap((word) => known.get(word) ?? [])[0] ?? null
  );
}

/** The three-letter codes that HR systems write most. Any other is kept as it is written. */
const ALPHA_3 = new Map(
  "AUT:AT BEL:BE BRA:BR CAN:CA CHE:CH DEU:DE ESP:ES FRA:FR GBR:GB IRL:IE ITA:IT NLD:NL POL:PL PRT:PT"
    .split(" ")
    .map((pair) => [pair.slice(0, 3), pair.slice(4)]),
);

/** ISO 3166 alpha-2, from a code or a name. */
export function readCountry(cell: string): string | undefined {
  return countryNamed(cell) ?? ALPHA_3.get(cell.toUpperCase());
}

/** "ORD", "Chicago (ORD)", "München" or "Heathrow". Their country settles a name such as "San Jose". */
export function readAirport(cell: string, country: string | undefined): string | null {
  const anywhere = resolvePlace(cell);
  const isUnsettled = anywhere.kind === "ambiguous" && country !== undefined;
  const resolved = isUnsettled ? resolvePlace(cell, { country }) : anywhere;
  return resolved.kind === "known" && resolved.place.kind !== "town" ? resolved.place.code : null;
}
