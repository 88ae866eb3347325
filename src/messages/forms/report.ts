// A booking that was made elsewhere. Its dates may be in the past.
import { readPlace } from "../../language/read.js";
import type { Policy, Answers } from "../../policy/policy.js";
import type { Offer, PartKind } from "../../travel/offers.js";
import type { ReadingContext, Wishes } from "../../travel/proposal.js";
import { SELF_REPORTED } from "../../trip/part.js";
import type { Field, Form } from "../view.js";
import type { Formatter } from "../formatter.js";
import { answerFields, readAnswers } from "./answers.js";
import {
  locatorField,
  readLocator,
  readOffer,
  sliceField,
  termsFields,
  type Wanted,
} from "./quote.js";
import { checkValues, type Parsed } from "./values.js";

export function reportForm(kind: PartKind, policy: Policy, format: Formatter): Form {
  const words = format.forms;
  const isFlight = kind === "flight";
  const place = (name: "from" | "to"): Field => ({
    kind: "text",
    name,
    label: words[name],
    hint: words.toHint,
    maxLength: 100,
  });
  const flights = [
    sliceField(0, format.agency.flights(words.depart.toLowerCase()), format),
    sliceField(1, format.agency.returnFlights, format, true),
  ];
  return {
    title: format.agency.reportTitle,
    fields: [
      ...(isFlight ? [place("from")] : []),
      place("to"),
      { kind: "date", name: "depart", label: words.depart },
      { kind: "date", name: "back", label: words.back, optional: isFlight },
      ...(isFlight ? flights : []),
      ...termsFields(kind, policy.currency, format),
      locatorField(format, true),
      ...answerFields(policy, {}, format),
    ],
    submitLabel: format.agency.save,
    closeLabel: words.close,
  };
}

export function readReport(
  kind: PartKind,
  policy: Policy,
  given: Record<string, string>,
  format: Formatter,
  context: ReadingContext,
): Parsed<{ wishes: Wishes; offer: Offer; confirmation: string; answers: Answers }> {
  const words = format.forms;
  const form = reportForm(kind, policy, format);
  const { values, errors } = checkValues(form, given, format);
  const place = (field: "from" | "to"): string => {
    const reading = values[field] ? readPlace(values[field], context) : undefined;
    if (reading?.kind === "unclear") {
      const codes = reading.candidates.join(", ");
      errors[field] = codes
        ? format.agency.vaguePlace(words[field], codes)
        : words.unknownPlace(words[field]);
    }
    return reading?.kind === "known" ? reading.code : "";
  };
  const [origin, destination] = [place("from"), place("to")];
  const { depart = "", back } = values;
  if (back && (kind === "flight" ? back < depart : back <= depart))
    errors.back = words.beforeDeparture(words.back);
  if (values.flights1 && !back) errors.back ??= words.required(words.back);
  const answers = readAnswers(policy, values, errors, format);
  const confirmation = readLocator(values, errors, format);
  if (Object.keys(errors).length > 0) return { errors };

  const home = back ? [{ origin: destination, destination: origin, date: back }] : [];
  const wanted: Wanted =
    kind === "flight"
      ? { kind, legs: [{ origin, destination, date: depart }, ...home] }
      : { kind, place: destination, checkIn: depart, checkOut: back ?? "" };
  const offer = readOffer(
    wanted,
    { form, values, errors },
    { supplier: SELF_REPORTED, nowMs: context.nowMs },
    format,
  );
  if (!offer) return { errors };
  const wishes: Wishes = {
    flight: kind === "flight",
    origin: origin ? { kind: "known", code: origin } : undefined,
    destination: { kind: "known", code: destination },
    date: { kind: "known", date: depart },
    returnDate: back ? { kind: "known", date: back } : undefined,
  };
  return { value: { wishes, offer, confirmation, answers } };
}
