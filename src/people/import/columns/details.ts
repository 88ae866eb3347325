import { isSupportedCountry, parsePhoneNumberFromString } from "libphonenumber-js/min";
import { fold, tidy } from "../../../travel/text.js";
import type { Gender } from "../../../travel/passenger.js";

/**
 * E.164 where the number or `country` (ISO 3166 alpha-2) tells the country, else the digits as
 * given. Only the length is checked, since new ranges open faster than libraries learn of them.
 */
export function readPhone(text: string, country?: string): string | null {
  const written = text
    .normalize("NFKC")
    .trim()
    .replace(/^tel:\s*|(?<=^\d{7,})\.0$|[\s,;]{0,3}(?:x|ext\.?|extension|ramal|#) ?\d+$/gi, "");
  if (/\d, \d|^(19|20)\d\d-\d\d-\d\d$|^\d\d?([-/])\d\d?\2\d{4}$/.test(written)) return null;
  if (!/^\(?\+?[\d\s().,\p{Pd}/]+$/u.test(written)) return null;
  const digits = written.replace("(0)", "").replace(/\D/g, "");
  if (digits.length < 7 || digits.length > 17 || /^0+$/.test(digits)) return null;

  const international = written.includes("+") ? `+${digits}` : digits.replace(/^00(?=[1-9])/, "+");
  const region = country?.toUpperCase();
  const parsed = parsePhoneNumberFromString(
    international,
    region !== undefined && isSupportedCountry(region) ? region : undefined,
  );
  if (parsed?.isPossible()) return parsed.number;
  return digits.length <= 15 ? international : null;
}

const GENDERS: [Gender, RegExp][] = [
  [
    "female",
    /^(f|fem|female|woman|w|feminino|feminina|femenino|mulher( cis\w*)?|weiblich|frau|femme|feminin|mujer|donna|femmina|femminile|v|vrouw|k|kobieta)$/,
  ],
  [
    "male",
    /^(m|masc|male|man|masculino|homem( cis\w*)?|mannlich|maennlich|mann|herr|h|homme|masculin|hombre|uomo|maschio|maschile|mezczyzna)$/,
  ],
  [
    "unspecified",
    /^(x|u|unspecified|non ?binary|nao binari[oae]|other|outro|diverse?|autre|otro|altro)$/,
  ],
];

/** Also null for "prefer not to say", since an airline needs an answer and Wayleave must ask. */
export function readGender(text: string): Gender | null {
  const word = fold(text).replace(/^[fm] (?=fem|ma)/, "");
  return GENDERS.find(([, pattern]) => pattern.test(word))?.[0] ?? null;
}

const PARTICLE = /^(d[aeiou]|d[ao]s|del|della|de[nr]|van|von|te[nr]|l[ae]|los|bin|al|el|st\.?)$/i;
const SUFFIX = /^(jr\.?|sr\.?|j[uú]nior|ii|iii|iv|filh[oa]|net[oa]|sobrinho)$/i;
const TITLE = /^(mr|mrs|ms|mx|dr|dra|prof|sra)\.? (?=\S+ \S)/i;
const DEGREES = /(?<= \S+)(, ?(ph\.?d|m\.?d|mba|cpa|cfa|esq|pmp|rn)\.?)+$/i;

/** Without what systems add to a name: "(On Leave)", "[C]", pronouns, degrees. */
export function bareName(name: string): string {
  if (/^\p{L}+( \p{L}+)*$/u.test(name)) return name;
  return tidy(name.replace(/\([^()]*\)|\[[^[\]]*\]/g, " ").replaceAll("\n", " "))
    .replace(/[’‘`´]/g, "'")
    .replace(/\p{Pd}/gu, "-")
    .replace(DEGREES, "");
}

/** Given name first, also where it is written "Sample, Ada". */
export function spokenName(name: string): string {
  if (!name.includes(",")) return bareName(name);
  const { before, after } = atComma(name);
  return after === "" ? before : `${after} ${before}`;
}

function atComma(name: string): { before: string; after: string } {
  const [first = "", ...rest] = bareName(name)
    .split(",")
    .map((part) => part.trim())
    .filter((part) => part !== "");
  if (rest.filter((part) => !SUFFIX.test(part)).length > 1)
    return { before: bareName(name), after: "" };
  // In "Specimen, Junior", Junior is the given name and not a suffix.
  const isSuffix = (part: string): boolean =>
    SUFFIX.test(part) && (rest.length > 1 || first.includes(" "));
  return {
    before: [first, ...rest.filter(isSuffix)].join(" "),
    after: rest.filter((part) => !isSuffix(part)).join(" "),
  };
}

/** The family name is the last word, with its "van der" or "Filho". Null for a single word. */
export function splitName(name: string): { givenName: string; familyName: string } | null {
  const { before, after } = atComma(name);
  if (after !== "") return { givenName: after, familyName: before };

  const words = before.replace(TITLE, "").split(" ");
  if (words.length < 2) return null;
  let start = words.length - 1;
  if (start > 1 && SUFFIX.test(words[start] ?? "")) start -= 1;
  while (start > 1 && PARTICLE.test(words[start - 1] ?? "")) start -= 1;
  return { givenName: words.slice(0, start).join(" "), familyName: words.slice(start).join(" ") };
}
