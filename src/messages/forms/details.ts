// A traveller's profile. A stored birth date or number is never drawn back into a chat in full.
import { readPhone } from "../../people/import/columns/details.js";
import { DAY_MS } from "../../travel/dates.js";
import {
  detailFieldSchema,
  detailsSchema,
  genderSchema,
  type Details,
} from "../../travel/passenger.js";
import type { Trip } from "../../trip/context.js";
import type { Field, Form } from "../view.js";
import type { Formatter } from "../formatter.js";
import { checkValues, parsed, type Errors, type Parsed, type Values } from "./values.js";

const LEGAL_NAME = /^\p{L}[\p{L}\p{M}'’. -]*$/u;
const DOCUMENT_NUMBER = /^[A-Z\d]{5,20}$/;
const REMOVE = "-";
const OLDEST_MS = 120 * 365 * DAY_MS;
const YOUNGEST_MS = 12 * 365 * DAY_MS;

type Name = Pick<Details, "givenName" | "familyName">;

function fieldsFor(name: Name, format: Formatter): Record<Trip["missingDetails"][number], Field[]> {
  const { forms: words, personal } = format;
  const options = genderSchema.options.map((value) => ({ value, label: words.genders[value] }));
  return {
    givenName: [
      {
        kind: "text",
        name: "givenName",
        label: words.givenName,
        maxLength: 60,
        initial: name.givenName,
      },
    ],
    familyName: [
      {
        kind: "text",
        name: "familyName",
        label: words.familyName,
        maxLength: 60,
        initial: name.familyName,
      },
    ],
    birthDate: [{ kind: "date", name: "birthDate", label: words.birthDate }],
    gender: [{ kind: "choice", name: "gender", label: words.gender, options }],
    phone: [
      { kind: "text", name: "phone", label: words.phone, hint: words.phoneHint, maxLength: 30 },
    ],
    passport: [
      { kind: "text", name: "passportNumber", label: personal.passportNumber, maxLength: 24 },
      {
        kind: "text",
        name: "passportCountry",
        label: personal.passportCountry,
        hint: personal.countryHint,
        maxLength: 2,
      },
      { kind: "date", name: "passportExpires", label: personal.passportExpires },
    ],
  };
}

/** Only what this booking still lacks. */
export function detailsForm(missing: Trip["missingDetails"], name: Name, format: Formatter): Form {
  const words = format.forms;
  const fields = missing.flatMap((field) => fieldsFor(name, format)[field]);
  return {
    title: words.detailsTitle,
    intro: words.detailsIntro,
    fields,
    submitLabel: words.saveDetails,
    closeLabel: words.close,
  };
}

/** Everything is optional, and an empty field keeps what is stored. */
export function profileForm(known: Details, platform: string | null, format: Formatter): Form {
  const { personal: words } = format;
  const stored = (number: string | null | undefined): { hint?: string } =>
    number ? { hint: words.stored(number.slice(-3)) } : {};
  const hints: Partial<Record<string, { hint?: string }>> = {
    birthDate: known.birthDate ? { hint: format.forms.keep } : {},
    gender: known.gender ? { hint: format.forms.keep } : {},
    phone: known.phone ? { hint: format.forms.keep } : {},
    passportNumber: stored(known.passport?.number),
  };
  const platforms = [
    { value: "last", label: words.lastUsed },
    { value: "slack", label: "Slack" },
    { value: "teams", label: "Microsoft Teams" },
  ];
  const fields: Field[] = [
    ...[...detailFieldSchema.options, "passport" as const].flatMap(
      (field) => fieldsFor(known, format)[field],
    ),
    { kind: "text", name: "cpf", label: words.cpf, maxLength: 14, ...stored(known.cpf) },
    {
      kind: "text",
      name: "knownTraveler",
      label: words.knownTraveler,
      maxLength: 24,
      ...stored(known.knownTraveler),
    },
    {
      kind: "text",
      name: "loyalty",
      label: words.loyalty,
      maxLength: 300,
      hint: words.loyaltyHint,
      ...stored(known.loyalty?.[0]?.number),
    },
    {
      kind: "choice",
      name: "platform",
      label: words.platform,
      options: platforms,
      initial: platform ?? "last",
    },
  ];
  return {
    title: words.profile,
    intro: words.profileIntro,
    fields: fields.map((field) => ({ ...field, ...hints[field.name], optional: true })),
    submitLabel: format.agency.save,
    closeLabel: format.forms.close,
  };
}

export function readDetails(
  form: Form,
  given: Record<string, string>,
  format: Formatter,
  nowMs: number,
): Parsed<Details> {
  const words = format.forms;
  const { values, errors } = checkValues(form, given, format);
  for (const field of ["givenName", "familyName"] as const) {
    const name = values[field];
    if (name && !LEGAL_NAME.test(name)) errors[field] = words.badName(words[field]);
  }
  if (values.birthDate) {
    const ageMs = nowMs - Date.parse(values.birthDate);
    if (ageMs < YOUNGEST_MS || ageMs > OLDEST_MS) errors.birthDate = words.badBirthDate;
  }
  const phone = values.phone && readPhone(values.phone, new Intl.Locale(format.locale).region);
  if (phone === null) errors.phone = words.badPhone;
  const { givenName, familyName, birthDate, gender } = values;
  const all = {
    givenName,
    familyName,
    birthDate,
    gender,
    phone: phone ?? undefined,
    ...readDocuments(values, errors, format, nowMs),
  };
  const stated = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
  return Object.keys(errors).length > 0 ? { errors } : parsed(detailsSchema.parse(stated), errors);
}

function readDocuments(values: Values, errors: Errors, format: Formatter, nowMs: number): Details {
  const words = format.personal;
  const number = (field: "passportNumber" | "knownTraveler"): string | null | undefined => {
    const typed = values[field];
    if (typed === undefined || typed === REMOVE) return typed ? null : undefined;
    const plain = typed.toUpperCase().replace(/[\s-]/g, "");
    if (!DOCUMENT_NUMBER.test(plain)) errors[field] = words.badNumber(words[field]);
    return plain;
  };

  const passportNumber = number("passportNumber");
  const [country = "", expires = ""] = [
    values.passportCountry?.toUpperCase(),
    values.passportExpires,
  ];
  if (passportNumber && !isCountry(country)) errors.passportCountry = words.badCountry;
  if (passportNumber && !(Date.parse(expires) > nowMs)) errors.passportExpires = words.badExpiry;
  if (passportNumber === undefined && (country || expires))
    errors.passportNumber ??= format.forms.required(words.passportNumber);

  const cpf = values.cpf === REMOVE ? null : values.cpf?.replace(/[\s.-]/g, "");
  if (typeof cpf === "string" && !isCpf(cpf)) errors.cpf = words.badCpf;

  const entries =
    values.loyalty === REMOVE
      ? []
      : values.loyalty
          ?.toUpperCase()
          .split(/[,;\n]/)
          .filter((entry) => entry.trim());
  const loyalty = entries?.flatMap((entry) => {
    const [, airline, digits] = /^([A-Z\d]{2})[\s:]+([A-Z\d ]{4,24})$/.exec(entry.trim()) ?? [];
    if (!airline || !digits) errors.loyalty = words.badLoyalty;
    return airline && digits ? [{ airline, number: digits.replaceAll(" ", "") }] : [];
  });
  const passport =
    typeof passportNumber === "string"
      ? { number: passportNumber, country, expires }
      : passportNumber;
  return { passport, cpf, knownTraveler: number("knownTraveler"), loyalty };
}

function isCountry(code: string): boolean {
  return (
    /^[A-Z]{2}$/.test(code) &&
    code !== "UK" &&
    new Intl.DisplayNames("en", { type: "region", fallback: "none" }).of(code) !== undefined
  );
}

function isCpf(digits: string): boolean {
  if (!/^\d{11}$/.test(digits) || /^(\d)\1+$/.test(digits)) return false;
  const checkDigit = (count: number): number =>
    ((Array.from(digits.slice(0, count), Number).reduce(
      (sum, digit, index) => sum + digit * (count + 1 - index),
      0,
    ) *
      10) %
      11) %
    10;
  return checkDigit(9) === Number(digits[9]) && checkDigit(10) === Number(digits[10]);
}
